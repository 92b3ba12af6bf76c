//! Turns the live slots of a tree and its subtrees into numbers, and back.
//!
//! `bt!` writes one walk for both directions: each call takes a slot's value, and gives the one that
//! the slot is to have. Lanes come before the nodes in them, and say which of those run.

use core::time::Duration;

use super::error::RestoreError;
use super::members::Words;
use crate::runtime::counts::Wide;
use crate::runtime::lanes::Tagged;
use crate::runtime::length::counts_in;
use crate::runtime::marks::{IDLE, Mark, Stored};
use crate::runtime::pass::LONGEST_SLEEP;
use crate::runtime::root::restored_offset;
use crate::runtime::steps::Phase;
use crate::runtime::time::Counts;

/// What a host knows of a subtree: the phase in which it runs, or one of two more cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Standing(u8);

impl Standing {
    /// It has no host.
    pub(super) const OUTERMOST: Self = Self(3);
    pub(super) const IDLE: Self = Self(4);

    #[inline]
    #[must_use]
    pub const fn of(runs: bool, phase: Phase) -> Self {
        if runs { Self(phase.0) } else { Self::IDLE }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    /// With the reading of the clock, unless all timers stand still.
    Save(Option<u32>),
    /// With the time since the save.
    Load(Duration),
}

/// One save or load.
pub struct Codec<'a> {
    direction: Direction,
    words: &'a mut dyn Words,
    /// How many of those it has been through.
    pub(super) used: usize,
    /// The first that it met.
    pub(super) error: Option<RestoreError>,
    /// How many `Finally`s so far owe their wind-down.
    owed: usize,
}

impl<'a> Codec<'a> {
    #[inline]
    pub(super) const fn new(direction: Direction, words: &'a mut dyn Words) -> Self {
        Self { direction, words, used: 0, error: None, owed: 0 }
    }

    #[inline]
    #[must_use]
    pub const fn loads(&self) -> bool {
        matches!(self.direction, Direction::Load(_))
    }

    #[inline(never)]
    pub fn require(&mut self, holds: bool) {
        if !holds {
            self.error.get_or_insert(RestoreError::OutOfRange);
        }
    }

    #[inline(never)]
    pub fn number(&mut self, mut value: u32, most: u32) -> u32 {
        let loads = self.loads();
        if let Some(word) = self.words.word(self.used) {
            if !loads {
                *word = value;
            }
            value = *word;
        }
        self.used = self.used.wrapping_add(1);
        self.require(value <= most);
        value
    }

    /// The runs that are left, which are at least one.
    pub fn count(&mut self, value: u32, most: u32) -> u32 {
        self.number(value.wrapping_sub(1), most.wrapping_sub(1)).wrapping_add(1)
    }

    #[allow(clippy::cast_possible_truncation, reason = "it takes the halves")]
    pub fn long(&mut self, value: u64) -> u64 {
        let low = self.number(value as u32, u32::MAX);
        u64::from(self.number((value >> 32) as u32, u32::MAX)) << 32 | u64::from(low)
    }

    /// The same as `count`, for one that is not a literal.
    pub fn wide_count(&mut self, value: Wide) -> Wide {
        let count = Wide::try_from(self.long(value.try_into().unwrap_or(0))).unwrap_or(0);
        self.require(count != 0);
        count
    }

    /// A timer, as the counts of a clock at `hz` that have passed since its `reading`. It is loaded
    /// as one that stands still.
    #[inline]
    pub fn timer(&mut self, reading: &mut u32, hz: u32, phase: Phase) {
        self.lateness(reading, hz, phase, &mut 0);
    }

    /// The same for one that counts down from what is `left`.
    #[inline]
    pub fn long_timer(&mut self, reading: &mut u32, left: &mut u64, hz: u32, phase: Phase) {
        *left = self.long(*left);
        self.lateness(reading, hz, phase, left);
    }

    #[inline(never)]
    fn lateness(&mut self, reading: &mut u32, hz: u32, phase: Phase, left: &mut u64) {
        let mut late = 0;
        match self.direction {
            Direction::Save(Some(now)) if phase == Phase::LIVE => {
                *reading = now.wrapping_sub(*reading);
            }
            Direction::Load(time) if phase != Phase::SUSPENDED => {
                // It rounds down, so that no timer ends early.
                let passed = counts_in(time, hz);
                let taken = passed.min(*left);
                (*left, late) = (left.wrapping_sub(taken), passed.wrapping_sub(taken).saturated());
            }
            _ => {}
        }
        let before = self.number(*reading, u32::MAX);
        // No constant time is longer, and the timer must not wrap before it is read.
        *reading = before.saturating_add(late).min(before.max(LONGEST_SLEEP));
    }

    /// A slot that has one of these `marks`, as its index among them.
    pub fn choice(&mut self, mark: Mark, marks: &[u16]) -> Mark {
        let index = (0..).zip(marks).find(|&(_, &own)| usize::from(own) == mark);
        let index = self.number(index.map_or(0, |(index, _)| index), u32::MAX);
        let mark = index.try_into().ok().and_then(|index: usize| marks.get(index));
        self.require(mark.is_some());
        mark.map_or(0, |&mark| mark.into())
    }

    /// A lane's mark, as its place. `places` has one for each mark that a snapshot can have.
    #[inline(never)]
    pub fn lane(&mut self, mark: Mark, places: &[u16]) -> Mark {
        let place = self.number(places.get(mark).map_or(u32::MAX, |&place| place.into()), u32::MAX);
        let mark = places.iter().position(|&own| u32::from(own) == place);
        self.require(mark.is_some());
        mark.unwrap_or(0)
    }

    /// The same for the root's, with the phase below it. A subtree runs exactly while its host is at
    /// it.
    #[inline(never)]
    pub fn root(
        &mut self,
        slot: &mut impl Stored,
        places: &[u16],
        standing: Standing,
    ) -> (Mark, Phase) {
        let (mut mark, restored) = (slot.mark(), restored_offset(places.len()));
        let is_outermost = standing == Standing::OUTERMOST;
        let mut phase = if is_outermost { Phase::LIVE } else { Phase(standing.0) };
        if mark > IDLE && self.loads() {
            self.error = Some(RestoreError::Running);
        }
        if let Some(own) = mark.checked_sub(restored) {
            (mark, phase) = (own, phase.max(Phase::RESTORED));
        }
        let at = self.lane(mark, places);
        self.require(is_outermost || (at > IDLE) == (standing != Standing::IDLE));
        slot.keep(if is_outermost && at > IDLE { at.wrapping_add(restored) } else { at });
        (at, phase)
    }

    /// The same for a lane with a tag, whose child has `started` from that mark on.
    #[inline(never)]
    pub fn tagged<T: Tagged>(
        &mut self,
        lane: &mut T,
        places: &[u16],
        started: Mark,
        outer: Phase,
    ) -> (Mark, Phase) {
        let (at, mut phase) = (self.lane(lane.place(), places), Phase::LIVE);
        if at >= started {
            phase = self.phase(&mut lane.tag(), outer);
        }
        *lane = T::tagged(at, phase.0);
        (at, phase)
    }

    /// The phase in which a parent has left a branch, as whether that is suspended. A tag that is no
    /// phase is that of a branch which winds down, and is out of range.
    #[inline]
    pub fn phase(&mut self, own: &mut u8, outer: Phase) -> Phase {
        let is_suspended = self.number(own.saturating_sub(Phase::RESTORED.0).into(), 1) != 0;
        if self.loads() {
            *own = if is_suspended { Phase::SUSPENDED.0 } else { Phase::RESTORED.0 };
        }
        *own = outer.0.max(*own);
        Phase(*own)
    }

    /// A `Finally` or `Using` runs. No snapshot is taken while its wind-down does, but a stop may
    /// have left that one's result in its lane.
    #[inline]
    pub fn wind_down(&mut self, mark: Mark, phase: Phase) -> Mark {
        let is_suspended = phase == Phase::SUSPENDED;
        self.owed = self.owed.wrapping_add((!is_suspended).into());
        let result = self.number(mark.try_into().unwrap_or(u32::MAX), is_suspended.into());
        (result != 0).into()
    }

    /// A number that changes with each of those that is not suspended.
    #[inline]
    #[must_use]
    pub const fn owed(&self) -> usize {
        self.owed
    }

    /// An action, control or decorator of the user's.
    #[inline]
    pub fn value<V: Clone>(&mut self, own: &mut V, saved: &mut Option<V>) {
        match saved.take() {
            Some(value) => *own = value,
            None if !self.loads() => *saved = Some(own.clone()),
            None => self.require(false),
        }
    }

    /// Saves the `own` local, or gives the one to load. There is one exactly while its node `runs`.
    #[inline]
    pub fn local<V>(&mut self, runs: bool, own: Option<V>, saved: &mut Option<V>) -> Option<V> {
        let loaded = core::mem::replace(saved, own);
        self.require(runs == (loaded.is_some() || saved.is_some()));
        loaded
    }
}
