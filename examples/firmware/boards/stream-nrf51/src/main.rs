//! A kettle on an nRF51. It streams what its tree does over the UART, at 9,600 baud, for
//! `cargo bt watch`.

#![no_std]
#![no_main]

mod kettle;

use bt_core::observe::{FlightRecorder, Stream};
use bt_core::prelude::*;
use kettle::{Boil, Kettle, TICKS_A_SECOND};
use nrf51_pac::interrupt;
use nrf51_support::timer::{self, Alarm};
use nrf51_support::uart::{self, Uart};

const TICK: u32 = timer::HZ / TICKS_A_SECOND;
/// How long the UART takes for a byte. An emulated one takes no time, so this keeps it honest.
const BYTE: u32 = timer::HZ.div_ceil(uart::BYTES_A_SECOND);

#[cortex_m_rt::entry]
fn main() -> ! {
    timer::start();
    let mut uart = Uart::start();
    let (mut tree, mut kettle) = (Boil::new(), Kettle::default());
    let mut recorder = FlightRecorder::<{ Boil::NODE_COUNT }, 256, 2>::new(&tree, Kettle::HZ);
    let mut stream = Stream::new();
    let (mut status, mut next_tick) = (Status::Running, timer::now());

    loop {
        if status == Status::Running && timer::now().wrapping_sub(next_tick) < timer::MAX_WAIT {
            let now = kettle.now();
            status = tree.tick_observed(&mut kettle, recorder.at(now));
            kettle.pass_time();
            next_tick = next_tick.wrapping_add(TICK);
        }

        // One byte for each wake-up, and none if the UART is still busy: this never waits.
        let mut has_offered = false;
        recorder.drain(&mut stream, tree.outline(), |bytes| {
            let is_first = !core::mem::replace(&mut has_offered, true);
            usize::from(is_first && bytes.first().is_some_and(|&byte| uart.try_send(byte)))
        });
        if !has_offered && status != Status::Running {
            semihosting::process::exit(i32::from(status == Status::Failure));
        }

        // Masked, so that an alarm before `wfi` still ends it.
        cortex_m::interrupt::free(|_| {
            Alarm::First.set(if has_offered { timer::now().wrapping_add(BYTE) } else { next_tick });
            cortex_m::asm::wfi();
        });
    }
}

#[interrupt]
fn TIMER0() {
    timer::acknowledge();
}
