//! A tree with a `Switch`, a `SubTree`, `halt_first` and a user's `Control`.

use bt_core::Status::{self, Failure, Success};
use bt_core::{Children, Control, bt};

use crate::world::{GUARD, Order, QUICK, SLOW, World, act, check, stop};

pub const RETRIES: u8 = 2;

/// Runs its second child whenever the first fails, and then tries again.
struct Recovery {
    left: u8,
}

impl<C> Control<C> for Recovery {
    const MAX_CHILDREN: usize = 2;

    fn on_start(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        self.left = RETRIES;
        self.on_running(children, context)
    }

    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        loop {
            if !children.is_running(1) {
                match children.tick(0, context) {
                    Failure if self.left > 0 => self.left -= 1,
                    status => return status,
                }
            }
            match children.tick(1, context) {
                Success => {}
                status => return status,
            }
        }
    }
}

bt! {
    const tree Dock for World {
        Sequence {
            "Approach": Action(|w| act::<{ SLOW + 1 }, 5>(w), on_halted = |w| stop::<5>(w)),
            Fallback {
                "Aligned": Condition(|w| check::<{ GUARD + 1 }, 6>(w)),
                "Align": Action(|w| act::<{ QUICK + 2 }, 7>(w)),
            },
            "Latch": Action(|w| act::<{ QUICK + 3 }, 8>(w), on_halted = |w| stop::<8>(w)),
        }
    }
}

bt! {
    pub const tree Rover for World {
        ReactiveFallback(halt_first) {
            Sequence {
                "Blocked": Condition(|w| !check::<GUARD, 0>(w)),
                "Back off": Action(|w| act::<{ SLOW + 3 }, 1>(w), on_halted = |w| stop::<1>(w)),
            },
            Switch(|w| w.order()) {
                Order::Deliver => Control(Recovery { left: 0 }) {
                    Sequence {
                        "Plan": Action(|w| act::<QUICK, 2>(w)),
                        "Follow": Action(|w| act::<SLOW, 3>(w), on_halted = |w| stop::<3>(w)),
                    },
                    "Clear the map": Action(|w| act::<{ QUICK + 1 }, 4>(w)),
                },
                Order::Dock => SubTree(Dock::new()),
                Order::Survey => "Scan": Action(
                    |w| act::<{ SLOW + 2 }, 9>(w),
                    on_halted = |w| stop::<9>(w),
                ),
                Order::Wait => "Stand still": Action(|w| stop::<10>(w)),
            },
        }
    }
}
