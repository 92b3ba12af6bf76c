//! What the boards on an nRF51 need of a HAL, on the peripherals that QEMU emulates.

#![no_std]
#![allow(unsafe_code, reason = "registers and interrupts")]

#[cfg(feature = "embassy")]
pub mod executor;
#[cfg(feature = "embassy")]
mod time_driver;
pub mod timer;
pub mod uart;
