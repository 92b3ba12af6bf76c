//! Turns the live slots of one tree's frame into numbers, and back.
//!
//! `bt!` writes one walk for both directions: each call takes a slot's value, and gives the one that
//! the slot is to have. Lanes come before the nodes in them, and say which of those run.

use core::time::Duration;

use super::error::RestoreError;
use super::members::Record;
use crate::runtime::counts::Wide;
use crate::runtime::lanes::Tagged;
use crate::runtime::marks::{IDLE, Mark};
use crate::runtime::pass::LONGEST_SLEEP;
use crate::runtime::steps::Phase;
use crate::runtime::time::in_counts;

/// What a host knows of a subtree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Idle,
    Runs,
    Suspended,
    /// It has no host.
    Outermost,
}

impl Standing {
    #[inline]
    #[must_use]
    pub const fn of(runs: bool, is_suspended: bool) -> Self {
        match (runs, is_suspended) {
            (false, _) => Self::Idle,
            (true, false) => Self::Runs,
            (true, true) => Self::Suspended,
        }
    }
}

/// One save or load of a tree and its subtrees.
pub struct Job {
    /// When it loads: the time since the save.
    passed: Option<Duration>,
    error: Option<RestoreError>,
    /// How many `Finally`s so far owe their wind-down.
    owed: usize,
}

impl Job {
    #[inline]
    pub(super) const fn new(passed: Option<Duration>) -> Self {
        Self { passed, error: None, owed: 0 }
    }

    /// The first that it met.
    #[inline]
    pub(super) const fn error(&self) -> Option<RestoreError> {
        self.error
    }
}

pub struct Codec<'a> {
    words: core::slice::IterMut<'a, u32>,
    job: &'a mut Job,
}

impl<'a> Codec<'a> {
    #[inline]
    pub fn new<const N: usize>(record: &'a mut Record<N>, job: &'a mut Job) -> Self {
        Self { words: record.0.iter_mut(), job }
    }

    #[inline]
    pub fn job(&mut self) -> &mut Job {
        self.job
    }

    /// Refuses numbers that are left over.
    #[inline(never)]
    pub fn finish(&mut self) {
        let is_used_up = self.words.all(|word| *word == 0);
        self.require(is_used_up);
    }

    #[inline(never)]
    pub(super) fn require(&mut self, holds: bool) {
        if !holds {
            self.job.error.get_or_insert(RestoreError::OutOfRange);
        }
    }

    #[inline(never)]
    pub fn number(&mut self, mut value: u32, most: u32) -> u32 {
        if let Some(word) = self.words.next() {
            if self.job.passed.is_none() {
                *word = value;
            }
            value = *word;
        }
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

    /// A timer that stands still, as the counts of a clock at `hz` that have `elapsed`.
    #[inline(never)]
    pub fn timer(&mut self, elapsed: &mut u32, hz: u32, is_suspended: bool) {
        let passed = self.passed(hz, is_suspended);
        self.lateness(elapsed, passed);
    }

    /// The same for one that counts down from what is `left`.
    pub fn long_timer(&mut self, elapsed: &mut u32, left: &mut u64, hz: u32, is_suspended: bool) {
        let (passed, before) = (self.passed(hz, is_suspended), self.long(*left));
        *left = before.saturating_sub(passed);
        self.lateness(elapsed, passed.saturating_sub(before));
    }

    #[inline(never)]
    fn lateness(&mut self, elapsed: &mut u32, passed: u64) {
        let before = self.number(*elapsed, u32::MAX);
        let after = before.saturating_add(passed.try_into().unwrap_or(u32::MAX));
        // No constant time is longer, and the timer must not wrap before it is read.
        *elapsed = after.min(before.max(LONGEST_SLEEP));
    }

    /// Rounds down, so that no timer ends early.
    #[inline(never)]
    fn passed(&self, hz: u32, is_suspended: bool) -> u64 {
        self.job.passed.filter(|_| !is_suspended).map_or(0, |time| in_counts(time, hz).0)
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

    /// The same for the root's. A subtree runs exactly while its host is at it.
    #[inline(never)]
    pub fn root(&mut self, mark: Mark, places: &[u16], standing: Standing) -> Mark {
        if mark > IDLE && self.job.passed.is_some() {
            self.job.error = Some(RestoreError::Running);
        }
        let mark = self.lane(mark, places);
        self.require(
            standing == Standing::Outermost || (mark > IDLE) == (standing != Standing::Idle),
        );
        mark
    }

    /// The same for a lane with a tag, whose child has `started` from that mark on. Also says whether
    /// the child is suspended, as it must be if its parent is.
    #[inline(never)]
    pub fn tagged<T: Tagged>(
        &mut self,
        lane: &mut T,
        places: &[u16],
        started: Mark,
        mut is_suspended: bool,
    ) -> (Mark, bool) {
        let (at, mut tag) = (self.lane(lane.place(), places), Phase::LIVE.0);
        if at >= started {
            tag = lane.tag();
            is_suspended = self.phase(&mut tag, is_suspended);
        }
        *lane = T::tagged(at, tag);
        (at, is_suspended)
    }

    /// The phase in which a parent has left a branch.
    pub fn phase(&mut self, phase: &mut u8, mut is_suspended: bool) -> bool {
        is_suspended |= self.number((*phase == Phase::SUSPENDED.0).into(), 1) != 0;
        *phase = if is_suspended { Phase::SUSPENDED.0 } else { Phase::RESTORED.0 };
        is_suspended
    }

    /// A `Finally` or `Using` runs.
    #[inline]
    pub fn owes_a_wind_down(&mut self, is_suspended: bool) {
        self.job.owed = self.job.owed.wrapping_add((!is_suspended).into());
    }

    /// A number that changes with each of those that is not suspended.
    #[inline]
    #[must_use]
    pub const fn owed(&self) -> usize {
        self.job.owed
    }

    /// An action, control or decorator of the user's.
    #[inline]
    pub fn value<V: Clone>(&mut self, own: &mut V, saved: &mut Option<V>) {
        match saved.take() {
            Some(value) => *own = value,
            None if self.job.passed.is_none() => *saved = Some(own.clone()),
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
