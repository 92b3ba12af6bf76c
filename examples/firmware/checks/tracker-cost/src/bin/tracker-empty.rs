//! The executor with a task that only waits, which both other images contain.

#![no_std]
#![no_main]
#![allow(clippy::used_underscore_binding, reason = "Embassy's macro passes the spawner on")]

use tracker_cost as _;

#[embassy_executor::main]
async fn main(_spawner: embassy_executor::Spawner) {
    core::future::pending::<()>().await;
}
