//! The executor with a task that only waits, which both other images contain.

#![no_std]
#![no_main]

use tracker_cost as _;

#[embassy_executor::main]
async fn main(_spawner: embassy_executor::Spawner) {
    core::future::pending::<()>().await;
}
