//! The tracker on Embassy and an nRF51, through every scenario of its simulator.

#![no_std]
#![no_main]

use tracker_sim::{SCENARIOS, World};

#[cortex_m_rt::entry]
fn main() -> ! {
    nrf51_support::executor::run(play().expect("it is not running yet"))
}

#[embassy_executor::task]
async fn play() {
    for scenario in &SCENARIOS {
        tracker_sim::play(&World::new(scenario, &|line| semihosting::println!("{line}"))).await;
    }
    semihosting::process::exit(0);
}
