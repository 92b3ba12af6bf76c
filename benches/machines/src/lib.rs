//! The trees, the hand-written machines and the peers, behind one trait and on the same leaves.

#![cfg_attr(not(any(test, feature = "peers")), no_std)]

pub mod by_hand;
mod charger;
#[path = "../../../examples/firmware/charger/src/tree.rs"]
mod charger_tree;
#[cfg(feature = "peers")]
pub mod peers;
mod rover;
#[cfg(test)]
mod same_calls;
pub mod script;
pub mod trees;
pub mod world;

use bt_core::Status;
use charger::{Board, Charger};
use world::World;

/// One side of a comparison. It is called through `dyn`, so every side has the same driver.
pub trait Machine {
    fn tick(&mut self, world: &mut World) -> Status;
    fn halt(&mut self, world: &mut World);
}

/// Makes a tree a [`Machine`]. Its context is the world, or is made from that.
#[macro_export]
macro_rules! machine {
    ($tree:ty) => {
        $crate::machine!($tree, |world| world);
    };
    ($tree:ty, |$world:ident| $context:expr) => {
        impl $crate::Machine for $tree {
            fn tick(&mut self, $world: &mut $crate::world::World) -> bt_core::Status {
                bt_core::Tree::tick(self, $context)
            }

            fn halt(&mut self, $world: &mut $crate::world::World) {
                bt_core::Tree::halt(self, $context);
            }
        }
    };
}

/// Does nothing. What it costs is the driver's cost, which is taken off every count and size.
pub struct Empty;

impl Machine for Empty {
    fn tick(&mut self, _: &mut World) -> Status {
        Status::Running
    }

    fn halt(&mut self, _: &mut World) {}
}

/// The names of a tree and of a side, as the report prints them.
pub type Name = (&'static str, &'static str);

pub const GUARD_TREE: &str = "guard tree";
pub const BRAKING: &str = "guard tree with a brake";
pub const CHARGER: &str = "charger";
pub const ROVER: &str = "rover";
pub const SEQUENCE_10: &str = "sequence of 10";
pub const SEQUENCE_200: &str = "sequence of 200";
pub const FINALLYS_10: &str = "10 finallys";
pub const FINALLYS_100: &str = "100 finallys";
pub const LEVELS_6: &str = "6 levels";
pub const LEVELS_60: &str = "60 levels";
pub const LEAVES_1000: &str = "1,000 leaves";

pub const OURS: &str = "bt-core";
pub const BY_HAND: &str = "by hand";
pub const STACKBT: &str = "stackbt";
pub const BONSAI: &str = "bonsai-bt";
pub const BEHAVIORTREE: &str = "behaviortree-rs";
pub const EMPTY: Name = ("no tree", "empty");

/// Lends a new one of each machine in turn.
pub fn for_each(mut visit: impl FnMut(Name, &mut dyn Machine)) {
    visit(EMPTY, &mut Empty);
    visit((GUARD_TREE, OURS), &mut trees::Guard::new());
    visit((GUARD_TREE, BY_HAND), &mut by_hand::Guard::Idle);
    visit((BRAKING, OURS), &mut trees::Braking::new());
    visit((CHARGER, OURS), &mut trees::ChargeCycle::new());
    visit((CHARGER, BY_HAND), &mut { by_hand::ChargeCycle::IDLE });
    visit((ROVER, OURS), &mut trees::Rover::new());
    visit((ROVER, BY_HAND), &mut { by_hand::Rover::IDLE });
    #[cfg(feature = "sequences")]
    {
        visit((SEQUENCE_10, OURS), &mut trees::sequence_10::Ours::new());
        visit((SEQUENCE_200, OURS), &mut trees::sequence_200::Ours::new());
        visit((FINALLYS_10, OURS), &mut trees::finallys_10::Ours::new());
        visit((FINALLYS_100, OURS), &mut trees::finallys_100::Ours::new());
        visit((LEVELS_6, OURS), &mut trees::levels_6::Ours::new());
        visit((LEVELS_60, OURS), &mut trees::levels_60::Ours::new());
    }
    #[cfg(feature = "peers")]
    {
        visit((LEAVES_1000, OURS), &mut trees::leaves_1000::Ours::new());
        peers::for_each(visit);
    }
}
