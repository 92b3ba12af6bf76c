//! The charger on Embassy and an nRF51, as a subtree beside `Async` leaves, driven by
//! `bt_core::run`.

#![no_std]
#![no_main]

use core::fmt::Arguments;
use core::pin::pin;

use bt_core::prelude::*;
use charger::{ChargeCycle, Charger, State, TICK_MS};
use embassy_time::{Duration, Instant, TICK_HZ, Ticker, Timer, with_deadline};
use semihosting::{println, process};
use simulator::{RIG, Simulated};

type Board = Simulated<'static, Uptime>;

/// Embassy's 64-bit time, cut to 32 bits. Divide a rate above 74 kHz down first.
struct Uptime;

#[allow(clippy::cast_possible_truncation, reason = "the low 32 bits wrap as a `Clock` must")]
impl Clock for Uptime {
    const HZ: u32 = TICK_HZ as u32;

    fn now(&self) -> u32 {
        Instant::now().as_ticks() as u32
    }
}

/// One whole charge. The timers end between two periods of the runner, so the log shows that they
/// wake the tree themselves.
fn session<'a>() -> impl Node<Charger<'a, Board>> {
    bt! {
        for Charger<'a, Board> {
            Sequence {
                "Sensors start": Async(|_| Timer::after_millis(250)),
                Action(|_| say(format_args!("the sensors are ready"))),
                Parallel(success = 1, failure = 1) {
                    // Rides out a missing supply, and waits for a fault to be cleared.
                    Retry(forever) { SubTree(ChargeCycle::<Board>::new()) },
                    Repeat(forever) {
                        Sequence {
                            Async(
                                |_| Timer::after_millis(60_010),
                                on_halted = |_| say(format_args!("the reports stop")),
                            ),
                            Action(|c| say(format_args!("report: {:?}", c.state.phase()))),
                        },
                    },
                    KeepRunningUntilFailure { Action(simulator::after_tick) },
                },
                Action(simulator::after_tick),
                Async(|_| chime()),
            }
        }
    }
}

async fn chime() {
    for note in ["ding", "dong"] {
        say(format_args!("{note}"));
        Timer::after_millis(330).await;
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    nrf51_support::executor::run(charge().expect("it is not running yet"))
}

#[embassy_executor::task]
async fn charge() {
    let mut hardware = RIG.hardware(Uptime);
    let mut state = State::new();
    let mut charger = Charger { hardware: &mut hardware, state: &mut state };
    let mut tree = pin!(session());
    let mut ticker = Ticker::every(Duration::from_millis(TICK_MS.into()));

    let status = bt_core::run(&mut tree, &mut charger, async || ticker.next().await).await;
    say(format_args!("the first session ends in {status:?}"));

    // The deadline comes in mid-charge. It drops the runner, which halts the tree.
    let second = bt_core::run(&mut tree, &mut charger, async || ticker.next().await);
    let outcome = with_deadline(Instant::from_secs(205), second).await;
    say(format_args!("the second session ends in {outcome:?}"));

    assert!(RIG.with(|world| world.is_switched_off()));
    say(format_args!("the power stage is off"));
    process::exit(0);
}

fn say(line: Arguments<'_>) {
    let ms = Instant::now().as_millis();
    println!("{:4}.{:02} s  {line}", ms / 1_000, ms % 1_000 / 10);
}
