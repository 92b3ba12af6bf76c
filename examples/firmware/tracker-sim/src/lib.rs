//! Simulated hardware for the tracker, on Embassy's time. `cargo run -p tracker-sim` plays its
//! scenarios on the host.

#![cfg_attr(not(feature = "host"), no_std)]

#[cfg(feature = "host")]
pub mod host;
mod parts;
mod scenarios;
mod world;

pub use parts::Sim;
pub use scenarios::{SCENARIOS, Scenario};
pub use world::World;

/// Runs the tracker in a world until it is switched off.
///
/// # Panics
///
/// If it leaves the modem or the receiver on.
pub async fn play(world: &World<'_>) {
    let sim = Sim(world);
    tracker::track(sim, sim.drivers(), sim, world.switched_off()).await;
    assert!(world.is_all_off(), "something was left on");
}
