//! Plain Embassy.

#![no_std]
#![no_main]
#![allow(clippy::used_underscore_binding, reason = "Embassy's macro passes the spawner on")]

use tracker_cost::{DRIVERS, Stub};

#[embassy_executor::main]
async fn main(_spawner: embassy_executor::Spawner) {
    tracker_plain::track(Stub, DRIVERS, Stub).await;
}
