//! Makes every call on a small tree, which is quick to build with each planted fault.

#![no_std]
#![no_main]

use bt_core::prelude::*;
use every_node::Machine;

#[linked::entry]
fn main() -> ! {
    linked::make_every_call(bt! {
        for Machine { KeepRunningUntilFailure { "A label to look for": Action(linked::planted) } }
    })
}
