//! News that goes to nodes whether they run or not.

use super::marks::{Mark, runs};

/// News for the nodes that keep something between runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notice {
    /// The outermost tree's tick is over.
    TickEnded,
    /// A node above spends this tick on a wind-down.
    WindsDown,
    /// Only a built-in wait keeps this tick away.
    Waits,
    /// The branch is about to be ticked, so no earlier excuse counts.
    Ticked,
    /// The branch has been ticked, so no later excuse counts.
    Decided,
    /// Both: a loop starts the branch again.
    Again,
    /// The outermost tree was halted or cancelled.
    TreeHalted,
    /// The branch is stopped or suspended, so a time that is being counted starts over.
    Suspended,
    /// Asks subtrees whether they run.
    RollCall,
    /// Asks subtrees for the timers that a wind-down may overwrite.
    Spares,
    /// Forget earlier runs.
    Reset,
}

/// What a `Finally` knows of its wind-down, whichever node the tree is at.
#[derive(Clone, Copy)]
pub struct WindDown(u8);

impl WindDown {
    pub const IDLE: Self = Self(0);
    const RUNS: u8 = 1;
    const TICKED: u8 = 2;

    #[inline]
    pub const fn ticked(outcome: Mark) -> Self {
        Self(Self::TICKED | runs(outcome) as u8)
    }

    /// A halt ticks a running wind-down only if nothing else has in this tick.
    #[inline]
    pub const fn has_had_its_tick(self) -> bool {
        self.0 == Self::TICKED | Self::RUNS
    }

    /// Takes a notice, and says whether it is also for the nodes of the wind-down.
    #[inline]
    pub const fn passes(&mut self, notice: Notice) -> bool {
        match notice {
            Notice::TickEnded => self.0 &= Self::RUNS,
            Notice::WindsDown => return self.0 & Self::TICKED == 0,
            Notice::TreeHalted | Notice::Suspended => return self.0 & Self::RUNS == 0,
            _ => {}
        }
        true
    }
}
