//! The trees, the hand-written machines and the peers, behind one trait and on the same leaves.

#![cfg_attr(not(any(test, feature = "host")), no_std)]

pub mod by_hand;
mod charger;
#[path = "../../../examples/firmware/charger/src/tree.rs"]
mod charger_tree;
#[cfg(feature = "host")]
pub mod peers;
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
pub const CHARGER: &str = "charger";
pub const SEQUENCE_10: &str = "sequence of 10";
pub const SEQUENCE_200: &str = "sequence of 200";
pub const LEAVES_1000: &str = "1,000 leaves";

pub const OURS: &str = "bt-core";
pub const BY_HAND: &str = "by hand";
pub const EMPTY: Name = ("no tree", "empty");

/// Lends a new one of each machine in turn.
pub fn for_each(mut visit: impl FnMut(Name, &mut dyn Machine)) {
    visit(EMPTY, &mut Empty);
    visit((GUARD_TREE, OURS), &mut trees::Guard::new());
    visit((GUARD_TREE, BY_HAND), &mut by_hand::Guard::Idle);
    visit((CHARGER, OURS), &mut trees::ChargeCycle::new());
    visit((CHARGER, BY_HAND), &mut { by_hand::ChargeCycle::IDLE });
    visit((SEQUENCE_10, OURS), &mut trees::sequence_10::Ours::new());
    visit((SEQUENCE_200, OURS), &mut trees::sequence_200::Ours::new());
    #[cfg(feature = "host")]
    {
        visit((LEAVES_1000, OURS), &mut trees::leaves_1000::Ours::new());
        peers::for_each(visit);
    }
}
