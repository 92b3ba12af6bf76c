//! A cellular asset tracker for Embassy. When it moves, it takes a fix and publishes that, and
//! fetches an update if one is on offer. While its battery is low or hot it pauses, and then
//! goes on from where it was.
//!
//! To port it, implement [`Board`] with your HAL's types, and await [`track`] in a task.

#![no_std]

mod board;
mod device;
mod drivers;
mod fault;
mod online;
mod report;
mod tree;

pub use board::{Board, Drivers, Flash};
pub use device::{Device, Shared, track};
pub use drivers::{CHUNK_SIZE, CHUNKS, Fix, Gauge, Gnss, Health, Modem, ModemError};
pub use fault::Fault;
pub use tree::Tracker;
