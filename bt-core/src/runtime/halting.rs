//! What each node does in one step of a halt, around its own clean-up.

use super::layer::Layer;
use super::marks::{FAILURE, Mark};
use super::pass::Mode;
use super::steps::{How, Phase};

/// Where nothing can be suspended, these leave no code for places or phases.
pub trait Halting: Layer {
    /// The step with which a node halts what its tick has not reached.
    #[inline]
    fn halt(&mut self) -> How {
        if Self::SUSPENDS { How::HALT.at_least(self.phase()) } else { How::HALT }
    }

    /// Whether this step leaves marks, locals and made trees as they are.
    #[inline]
    fn keeps_places(&self, how: How) -> bool {
        Self::SUSPENDS && how.keeps_places()
    }

    #[inline]
    fn freezes(&self, how: How) -> bool {
        Self::SUSPENDS && how.freezes()
    }

    #[inline]
    fn is_suspended(&self, how: How) -> bool {
        Self::SUSPENDS && how.is_for_suspended()
    }

    /// Whether a node's clean-up has yet to run.
    #[inline]
    fn owes(&self, how: How) -> bool {
        !Self::ONLY_FREEZES && !self.is_suspended(how)
    }

    /// The first step has reached a node that can keep its place.
    #[inline]
    fn halting(&mut self, node: usize, how: How) {
        if Self::Mode::LISTENS && !self.keeps_places(how) {
            self.pass().tell_halting(node);
        }
    }

    /// All below it has stopped, and it has done its clean-up.
    #[inline]
    fn halted(&mut self, node: usize, how: How) {
        if Self::Mode::LISTENS && Self::SUSPENDS {
            self.pass().tell_stopped(node, how);
        } else if Self::Mode::LISTENS {
            self.pass().tell_halted(node);
        }
    }

    /// A step has reached a leaf that would start again. False if an earlier stop has halted it.
    #[inline]
    fn halts_leaf(&mut self, node: usize, how: How) -> bool {
        let owes = self.owes(how);
        if Self::Mode::LISTENS && owes {
            self.pass().tell_halting(node);
        }
        owes
    }

    #[inline]
    fn halted_leaf(&mut self) {
        if Self::Mode::LISTENS {
            self.pass().tell_leaf_halted();
        }
    }

    /// Both, for a leaf without clean-up.
    #[inline]
    fn halt_plain_leaf(&mut self, node: usize, how: How) {
        if Self::Mode::LISTENS && self.owes(how) {
            self.pass().tell_halting_and_halted(node);
        }
    }

    /// The step for a branch that will start afresh. A snapshot keeps its place all the same, since
    /// it will owe its clean-up.
    #[inline]
    fn for_good(&self, how: How) -> How {
        if Self::SUSPENDS && !Self::ONLY_FREEZES { how.for_good() } else { how }
    }

    /// The step for a branch whose halt has begun. A stop lets that complete.
    #[inline]
    fn for_halting(&self, how: How) -> How {
        how.for_halting(Self::SUSPENDS)
    }

    /// The step and the mark for a node's only branch, which has `parked` its mark while it winds
    /// down. If its parent has halted it, that rests elsewhere.
    #[inline]
    fn for_only_branch(&self, how: How, at: Mark, parked: Mark) -> (How, Mark) {
        if parked == FAILURE || self.keeps_places(how) && at == parked {
            (how, at)
        } else {
            (self.for_halting(how), parked)
        }
    }

    /// The same for one of several, which may have stopped before the others.
    #[inline]
    fn for_branch(&self, how: How, at: Mark, parked: Mark) -> (How, Mark) {
        let has_stopped = parked == FAILURE && !how.is_new();
        self.for_only_branch(how, if has_stopped { FAILURE } else { at }, parked)
    }

    /// The step for a child that this tick may have resumed.
    #[inline]
    fn for_child(&self, how: How, was_ticked: bool) -> How {
        if Self::SUSPENDS && was_ticked { how.in_phase(Phase::LIVE) } else { how }
    }

    /// The step and the mark for a branch that its parent has left alone in this phase.
    #[inline]
    fn for_left_branch(&self, how: How, at: Mark, left_in: u8) -> (How, Mark) {
        if !Self::SUSPENDS {
            return (how, at);
        }
        let how = how.at_least(Phase(left_in));
        let is_done = how.keeps_places() && self.is_suspended(how);
        (how, if is_done { FAILURE } else { at })
    }

    /// Notes the phase in which a tick finds that branch, until a tick reaches it too.
    #[inline]
    fn leave_branch(&mut self, left_in: &mut u8) {
        if Self::SUSPENDS {
            *left_in = self.phase().0.max(*left_in);
        }
    }

    #[inline]
    fn reach_branch(&mut self, left_in: &mut u8) {
        if Self::SUSPENDS {
            self.enter_phase(Phase(core::mem::take(left_in)));
        }
    }

    /// The mark in a lane that is to take this step. A lane that has stopped is idle, but a stop
    /// leaves the marks. So that adds their `end` to those that have yet to stop.
    #[inline]
    fn mark_to_stop(&self, how: How, lane: Mark, end: Mark) -> Option<Mark> {
        if self.keeps_places(how) && !how.is_new() { lane.checked_sub(end) } else { Some(lane) }
    }

    /// What that lane has after the step.
    #[inline]
    fn lane_after(&self, how: How, at: Mark, end: Mark, has_stopped: bool) -> Mark {
        match (self.keeps_places(how), has_stopped) {
            (false, true) => FAILURE,
            (true, false) => at.wrapping_add(end),
            _ => at,
        }
    }

    /// Begins to follow the wind-downs below a `Watch`. Pass the result to `has_wound_down`.
    #[inline]
    fn follow_wind_downs(&mut self) -> bool {
        Self::Mode::LISTENS && core::mem::take(&mut self.pass().notes.has_found)
    }

    /// A wind-down is ticked.
    #[inline]
    fn winds_down(&mut self) {
        if Self::Mode::LISTENS {
            self.pass().notes.has_found = true;
        }
    }

    #[inline]
    fn has_wound_down(&mut self, before: bool) -> bool {
        Self::Mode::LISTENS && {
            let has_found = &mut self.pass().notes.has_found;
            core::mem::replace(has_found, before || *has_found)
        }
    }
}

impl<E: Layer> Halting for E {}
