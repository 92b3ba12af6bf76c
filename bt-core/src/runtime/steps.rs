//! The steps of a halt, and the phases of a branch that keeps its place without running.

/// What a branch that has started is to the tick or halt that reaches it. Each node of the branch
/// has the same, so it is handed down from the few nodes that leave a child alone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phase(pub(crate) u8);

impl Phase {
    pub const LIVE: Self = Self(0);
    /// Its timers stand still, and it owes the clean-up that it owed when a snapshot was taken.
    pub const RESTORED: Self = Self(1);
    /// Its timers stand still, and it has done its clean-up.
    pub const SUSPENDED: Self = Self(2);
}

/// One step of a halt, with the phase of the branch that it is for. A branch keeps its marks until
/// a step says that it has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct How(usize);

/// An earlier step has reached the branch, and has left only the way to its wind-downs.
const HAS_BEGUN: usize = 1;
const TICKS: usize = 2;
const AT_ONCE: usize = 4;
const KEEPS_PLACES: usize = 8;
const PHASE_SHIFT: usize = 4;
const PHASE: usize = 3 << PHASE_SHIFT;

impl How {
    /// Stops all that is neither above a running `Finally` nor in a running wind-down.
    pub const BEGIN: Self = Self(0);
    /// Ticks the wind-downs that a begun halt waits for.
    pub const CARRY_ON: Self = Self(HAS_BEGUN | TICKS);
    /// One and then the other, which is what a parent does.
    pub const HALT: Self = Self(TICKS);
    /// Stops everything, and starts no wind-down.
    pub const AT_ONCE: Self = Self(AT_ONCE);
    /// `BEGIN` and `CARRY_ON` for a `Suspend`: the nodes keep their places.
    pub const STOP: Self = Self(KEEPS_PLACES);
    pub const SETTLE: Self = Self(KEEPS_PLACES | HAS_BEGUN | TICKS);

    /// Whether it is the first that the branch gets.
    #[inline]
    pub const fn is_new(self) -> bool {
        self.0 & HAS_BEGUN == 0
    }

    #[inline]
    pub const fn ticks_wind_downs(self) -> bool {
        self.0 & TICKS != 0
    }

    #[inline]
    pub const fn is_at_once(self) -> bool {
        self.0 & AT_ONCE != 0
    }

    #[inline]
    pub(super) const fn keeps_places(self) -> bool {
        self.0 & KEEPS_PLACES != 0
    }

    /// Whether it begins to stop a branch whose timers run.
    #[inline]
    pub(super) const fn freezes(self) -> bool {
        self.0 == Self::STOP.0
    }

    #[inline]
    pub(super) const fn is_for_suspended(self) -> bool {
        self.0 & (Phase::SUSPENDED.0 as usize) << PHASE_SHIFT != 0
    }

    /// The same step for a branch that is at least as far from running as `phase`.
    #[inline]
    pub(super) const fn at_least(self, phase: Phase) -> Self {
        Self(self.0 | (phase.0 as usize) << PHASE_SHIFT)
    }

    #[inline]
    pub(super) const fn in_phase(self, phase: Phase) -> Self {
        Self(self.0 & !PHASE | (phase.0 as usize) << PHASE_SHIFT)
    }

    /// The same step of a halt that keeps no place.
    #[inline]
    pub(super) const fn for_good(self) -> Self {
        Self(self.0 & !KEEPS_PLACES)
    }

    /// The same step for a branch whose halt has begun. Without `suspends` it has nothing to lose.
    #[inline]
    pub(super) const fn for_halting(self, suspends: bool) -> Self {
        Self(self.0 & !(if suspends { KEEPS_PLACES | PHASE } else { 0 }) | HAS_BEGUN)
    }

    /// The same step for a branch whose stop has begun, which runs to its end before any halt.
    #[inline]
    pub(super) const fn for_stopping(self) -> Self {
        Self(self.0 & !PHASE | KEEPS_PLACES | HAS_BEGUN)
    }
}

/// Takes a step for several branches, which must all stop before any wind-down is ticked.
#[inline]
pub fn in_two_passes(mut how: How, mut step: impl FnMut(How) -> bool) -> bool {
    let mut next = if how.is_new() { How(how.0 & !TICKS) } else { how };
    loop {
        let stopped = step(next);
        if stopped || next == how {
            return stopped;
        }
        (how, next) = (How::CARRY_ON, How::CARRY_ON);
    }
}

/// Takes the steps of one tick for the work of a `Suspend`, and says whether no stop is under way.
#[inline]
pub fn stopping(begins: bool, mut step: impl FnMut(How) -> bool) -> bool {
    let mut how = if begins { How::STOP } else { How::SETTLE };
    loop {
        let stopped = step(how);
        if !how.is_new() {
            return stopped;
        }
        how = How::SETTLE;
    }
}
