//! An infusion pump's control, written over one model as a tree of 104 nodes and by hand. It is a
//! benchmark, not a medical device.

#![cfg_attr(not(any(test, feature = "peers")), no_std)]

pub mod fsm;
pub mod model;
#[cfg(feature = "peers")]
pub mod peers;
#[cfg(test)]
mod same_outputs;
pub mod simulation;
pub mod tree;
