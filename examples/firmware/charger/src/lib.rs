//! A charger for one lithium-ion cell, on any embedded-hal 1.0 board.
//!
//! To port it, name your pins in a [`Board`], set [`cell`] from the cell's data sheet, and tick a
//! [`ChargeCycle`] with a [`Charger`] every [`TICK_MS`].
//!
//! Firmware cannot act while it is stopped or hung. The board still needs a pull-down on the enable
//! pin, a watchdog, and a protection circuit on the cell.

#![no_std]

mod board;
pub mod cell;
mod leaves;
mod regulator;
pub mod sensors;
mod state;
mod tree;

pub use board::{Board, Hardware};
pub use leaves::Charger;
pub use state::{Fault, Phase, State};
pub use tree::ChargeCycle;

/// The time between ticks that the regulator is tuned for.
pub const TICK_MS: u32 = 100;
