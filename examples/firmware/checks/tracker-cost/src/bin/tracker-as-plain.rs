//! Plain Embassy.

#![no_std]
#![no_main]

use tracker_cost::{DRIVERS, Stub};

#[embassy_executor::main]
async fn main(_spawner: embassy_executor::Spawner) {
    tracker_plain::track(Stub, DRIVERS, Stub).await;
}
