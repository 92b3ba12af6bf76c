//! The tree. Like its twin, it is never switched off.

#![no_std]
#![no_main]

use tracker_cost::{DRIVERS, Stub};

#[embassy_executor::main]
async fn main(_spawner: embassy_executor::Spawner) {
    tracker::track(Stub, DRIVERS, Stub, core::future::pending::<core::convert::Infallible>()).await;
}
