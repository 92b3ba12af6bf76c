//! What a tree that can be checked asks the checker. In any other pass these do nothing.

use super::layer::Layer;
use super::listener::{Call, Listener};
use super::nesting::{CAN_CHECK, note_inner_wait};
use super::pass::Mode;
use crate::{Clock, Status};

pub trait Steering: Layer {
    /// Asked just before the code would run.
    #[inline]
    fn replaces(&mut self, leaf: usize) -> bool {
        Self::Mode::STEERS && {
            let pass = self.pass();
            let leaf = pass.id(leaf);
            pass.listener.takes_turn(leaf)
        }
    }

    /// What the checker has a leaf give that it replaces.
    fn stand_in(&mut self, leaf: usize) -> Option<Status> {
        let (leaf, pass) = (self.pass().id(leaf), self.pass());
        Some(pass.listener.stand_in(leaf))
    }

    /// Reads the clock for a built-in timer, in a tree that can be checked.
    #[inline]
    fn read_clock(&mut self, node: usize, clock: &impl Clock) {
        if Self::Mode::STEERS {
            let (node, pass) = (self.pass().id(node), self.pass());
            pass.listener.reads_clock(node, clock.now());
        }
    }

    /// The counts that are left on a timer that an earlier tick started, unless the checker ends it.
    #[inline]
    fn unless_cut_short(&mut self, node: usize, starts: bool, left: u32) -> u32 {
        if Self::Mode::STEERS && !starts && left != 0 {
            let (node, pass) = (self.pass().id(node), self.pass());
            if pass.listener.ends_timer(node) {
                return 0;
            }
        }
        if CAN_CHECK && !Self::Mode::STEERS && left != 0 {
            note_inner_wait();
        }
        left
    }

    #[inline]
    fn calls(&mut self, node: usize, call: Call) {
        if Self::Mode::STEERS {
            let (node, pass) = (self.pass().id(node), self.pass());
            pass.listener.calls(node, call);
        }
    }
}

impl<E: Layer> Steering for E {}
