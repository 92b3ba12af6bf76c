//! Makes every call on a tree with every node.

#![no_std]
#![no_main]

use core::hint::black_box;

use every_node::{Noise, every_node};

#[linked::entry]
fn main() -> ! {
    linked::make_every_call(every_node(&black_box(Noise::new(3)), linked::planted))
}
