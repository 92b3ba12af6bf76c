//! The trees that `bt!` makes.

use bt_core::bt;

use crate::charger::Charger;
use crate::machine;
pub use crate::rover::Rover;
use crate::world::{GUARD, QUICK, SLOW, World, act, check, stop};

bt! {
    pub const tree Guard for World {
        ReactiveSequence {
            Condition(|w| check::<GUARD, 0>(w)),
            Condition(|w| check::<{ GUARD + 1 }, 1>(w)),
            Sequence {
                Action(|w| act::<QUICK, 2>(w), on_halted = |w| stop::<2>(w)),
                Action(|w| act::<{ QUICK + 1 }, 3>(w), on_halted = |w| stop::<3>(w)),
                Parallel {
                    Action(|w| act::<SLOW, 4>(w), on_halted = |w| stop::<4>(w)),
                    Action(|w| act::<{ SLOW + 1 }, 5>(w), on_halted = |w| stop::<5>(w)),
                },
            },
        }
    }
}

bt! {
    /// The guard tree, which brakes when its `Parallel` ends.
    pub const tree Braking for World {
        ReactiveSequence {
            Condition(|w| check::<GUARD, 0>(w)),
            Condition(|w| check::<{ GUARD + 1 }, 1>(w)),
            Sequence {
                Action(|w| act::<QUICK, 2>(w), on_halted = |w| stop::<2>(w)),
                Action(|w| act::<{ QUICK + 1 }, 3>(w), on_halted = |w| stop::<3>(w)),
                Finally {
                    Parallel {
                        Action(|w| act::<SLOW, 4>(w), on_halted = |w| stop::<4>(w)),
                        Action(|w| act::<{ SLOW + 1 }, 5>(w), on_halted = |w| stop::<5>(w)),
                    },
                    Action(|w| act::<{ SLOW + 2 }, 6>(w), on_halted = |w| stop::<6>(w)),
                },
            },
        }
    }
}

pub type ChargeCycle = crate::charger_tree::ChargeCycle<World>;

machine!(Guard);
machine!(Braking);
machine!(Rover);
machine!(ChargeCycle, |world| &mut Charger::new(world));

#[cfg(feature = "sequences")]
macro_rules! generated {
    ($($name:ident),*) => {$(
        pub mod $name {
            use super::*;

            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
            machine!(Ours);
        }
    )*};
}

#[cfg(feature = "sequences")]
generated!(sequence_10, sequence_200, finallys_10, finallys_100, levels_6, levels_60);
#[cfg(feature = "peers")]
generated!(leaves_1000);
