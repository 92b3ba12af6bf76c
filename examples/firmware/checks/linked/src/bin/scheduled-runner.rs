//! Makes every call of `run_scheduled`. The ticks that it makes are among those of `all-nodes`.

#![no_std]
#![no_main]

use core::time::Duration;

use bt_core::prelude::*;
use every_node::Machine;

#[linked::entry]
fn main() -> ! {
    linked::run_scheduled(bt! {
        for Machine {
            Finally {
                Action(linked::planted),
                Sleep(|m| Duration::from_secs(m.noise.number().into())),
            }
        }
    })
}
