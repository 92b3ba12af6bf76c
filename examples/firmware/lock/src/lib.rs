//! A battery-powered door lock.
//!
//! To port it, implement [`Board`], and tick a [`SmartLock`] with a [`Lock`]: when `tick_scheduled`
//! asks for it, and after every interrupt that `Board` names.
//!
//! Firmware cannot act while it is stopped or hung. The board still needs a motor driver that is
//! off in a reset, a watchdog, and a key that works without it.

#![no_std]

mod board;
mod leaves;
mod tree;

pub use board::{Battery, Board, Fault, Motor, Position, Reply, Summary};
pub use leaves::Lock;
pub use tree::SmartLock;
