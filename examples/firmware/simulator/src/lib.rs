//! Stands in for the charger's hardware on the host and under QEMU, and plays a script of mishaps.

#![no_std]

mod parts;
mod script;
mod world;

pub use parts::{Rig, Simulated};
pub use script::play;
pub use world::World;

/// The one rig of an emulated board.
#[cfg(target_os = "none")]
pub static RIG: Rig = Rig::new();

/// Call this after every tick. It prints what happens, and ends the emulator with the script.
#[cfg(target_os = "none")]
pub fn after_tick<B: charger::Board>(charger: &mut charger::Charger<'_, B>) {
    if play(&RIG, charger, |line| semihosting::println!("{line}")).is_break() {
        semihosting::process::exit(0);
    }
}
