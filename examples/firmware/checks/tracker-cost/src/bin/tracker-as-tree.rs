//! The tree. Like its twin, it is never switched off.

#![no_std]
#![no_main]
#![allow(clippy::used_underscore_binding, reason = "Embassy's macro passes the spawner on")]

use tracker_cost::{DRIVERS, Stub};

#[embassy_executor::main]
async fn main(_spawner: embassy_executor::Spawner) {
    tracker::track(Stub, DRIVERS, Stub, core::future::pending::<core::convert::Infallible>()).await;
}
