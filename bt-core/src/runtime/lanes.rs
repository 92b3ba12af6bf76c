//! The lane of a child that its parent may leave alone while it is suspended or winds down: that of
//! a user's node, a `Suspend` or a `Using`. Its top three bits are a tag, which says how it stands.

use super::halting::Halting;
use super::layer::Layer;
use super::marks::{Mark, SUCCESS, Stored};
use super::pass::{Mode, Pass, Rated};
use super::steps::{How, Phase};

// The tags below these are the phases.
const STOPPING: u8 = 3;
const HALTING: u8 = 4;
/// It is reset when its halt ends.
const RESETTING: u8 = 5;

pub trait Tagged: Stored + PartialOrd {
    fn tag(self) -> u8;
    /// Its mark.
    fn place(self) -> Mark;
    fn tagged(mark: Mark, tag: u8) -> Self;

    /// Whether the child has started or is held back, and no halt has reached it.
    fn is_running(self) -> bool;

    #[inline]
    fn is_live(self) -> bool {
        self.tag() == Phase::LIVE.0
    }

    /// Whether it keeps its place without running.
    #[inline]
    fn is_dormant(self) -> bool {
        self.tag() == Phase::RESTORED.0 || self.tag() == Phase::SUSPENDED.0
    }

    #[inline]
    fn is_halting(self) -> bool {
        self.tag() >= HALTING
    }

    /// Whether a halt has anything to do, if it may `begin` now.
    #[inline]
    fn takes_a_halt(self, begin: bool) -> bool {
        self >= if begin { Self::tagged(SUCCESS, 0) } else { Self::tagged(0, HALTING) }
    }

    #[inline]
    fn is_resetting(self) -> bool {
        self.tag() == RESETTING
    }

    #[inline]
    fn reset_later(&mut self) {
        *self = Self::tagged(self.place(), RESETTING);
    }
}

macro_rules! tagged {
    ($($width:ty),*) => {$(
        #[allow(clippy::cast_possible_truncation, reason = "`bt!` picks a width that fits")]
        impl Tagged for $width {
            #[inline]
            fn tag(self) -> u8 {
                (self >> (Self::BITS - 3)) as u8
            }

            #[inline]
            fn place(self) -> Mark {
                (self & Self::MAX >> 3) as Mark
            }

            #[inline]
            fn tagged(mark: Mark, tag: u8) -> Self {
                mark as Self | Self::from(tag) << (Self::BITS - 3)
            }

            #[inline]
            fn is_running(self) -> bool {
                Self::tagged(SUCCESS, 0) < self && self < Self::tagged(0, STOPPING)
            }
        }
    )*};
}

tagged!(u8, u16, u32);

pub trait Lanes: Layer {
    /// Begins a tick of the child. Gives its mark, and the phase to go back to.
    #[inline]
    fn enter_lane(&mut self, lane: impl Tagged) -> (Mark, Phase) {
        if !Self::SUSPENDS {
            return (lane.mark(), Phase::LIVE);
        }
        (lane.place(), self.enter_phase(Phase(lane.tag())))
    }

    /// Ends it. A lane that had a tag has moved, whatever the `outcome`.
    #[inline]
    fn leave_lane(&mut self, lane: &mut impl Tagged, outer: Phase, outcome: Mark) -> Mark {
        self.enter_phase(outer);
        self.moved(lane.mark(), outcome);
        lane.keep(outcome);
        outcome
    }

    /// The step and the mark for the child, unless it has nothing to do. It has `started` from that
    /// mark on.
    #[inline]
    fn for_lane(
        &self,
        how: How,
        lane: impl Tagged,
        started: Mark,
        may_wait: bool,
    ) -> Option<(How, Mark)> {
        let step = match (Self::SUSPENDS, may_wait) {
            (true, _) => step_for(how, lane, started),
            (false, false) => return Some((how, lane.mark())),
            _ if lane.is_halting() => Some(self.for_halting(how)),
            _ => Some(how).filter(|how| how.is_new()),
        };
        step.map(|step| (step, lane.place()))
    }

    /// Notes what that step has done.
    #[inline]
    fn settle<T: Tagged>(&mut self, lane: &mut T, step: How, has_stopped: bool) {
        match (Self::ONLY_FREEZES, Self::SUSPENDS) {
            (true, _) => {}
            (_, true) => note_stop_or_halt(lane, step, has_stopped, self.pass()),
            _ if note_halt(lane, has_stopped) => self.wake_now(),
            _ => {}
        }
    }
}

impl<E: Layer> Lanes for E {}

/// Where lanes may be suspended, all of them share this code.
#[inline(never)]
fn step_for(how: How, lane: impl Tagged, started: Mark) -> Option<How> {
    match lane.tag() {
        HALTING.. => Some(how.for_halting(true)),
        STOPPING => Some(how.for_stopping()),
        _ if !how.is_new() => None,
        tag if how.keeps_places() && (lane.place() < started || tag == Phase::SUSPENDED.0) => None,
        tag => Some(how.in_phase(Phase(tag))),
    }
}

#[inline(never)]
fn note_stop_or_halt<T: Tagged, M: Mode>(
    lane: &mut T,
    step: How,
    has_stopped: bool,
    pass: &mut Pass<M>,
) {
    let has_moved = if step.keeps_places() {
        let after =
            T::tagged(lane.place(), if has_stopped { Phase::SUSPENDED.0 } else { STOPPING });
        core::mem::replace(lane, after) != after
    } else {
        note_halt(lane, has_stopped)
    };
    if has_moved && M::Rate::IS_SCHEDULED {
        pass.notes.soonest = 0;
    }
}

/// Says whether a node has begun or ended something.
#[inline]
fn note_halt<T: Tagged>(lane: &mut T, has_stopped: bool) -> bool {
    if has_stopped {
        return core::mem::replace(lane, T::ZERO) > T::tagged(SUCCESS, 0);
    }
    let begins = !lane.is_halting();
    if begins {
        *lane = T::tagged(lane.place(), HALTING);
    }
    begins
}
