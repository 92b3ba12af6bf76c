//! An infusion pump's control, written over one model as a tree of 104 nodes and by hand. It is a
//! benchmark, not a medical device.

#![no_std]

pub mod fsm;
pub mod model;
pub mod tree;
