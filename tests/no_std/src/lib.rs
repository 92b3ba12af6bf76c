//! A firmware crate's view of bt-core: no `std`, no `alloc`, and the dependency called `trees`.

#![no_std]
#![deny(warnings)]

// It is formatted as a part of bt-core, whose edition sorts imports in another way.
#[rustfmt::skip]
#[path = "../../../bt-core/tests/every_kind/kinds.rs"]
mod kinds;

use core::future::ready;
use core::time::Duration;

use trees::prelude::*;

/// The context.
#[derive(Default)]
pub struct Pump {
    /// The clock.
    pub millis: u32,
    /// What the pump raises.
    pub pressure: u8,
    /// Whether the motor turns.
    pub on: bool,
}

impl Clock for Pump {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}

bt! {
    /// Waits for a pressure.
    pub const tree Reach(target: u8) for u8 {
        Switch(|pressure| *pressure) {
            pressure if pressure >= target => AlwaysSuccess,
            _ => AlwaysRunning,
        }
    }
}

bt! {
    /// Runs the motor until the pressure is reached, with a pause between two attempts.
    pub const tree Fill(target: u8, pause: Duration) for Pump {
        Retry(2) {
            TryCatch {
                Scope(enter = |pump| pump.on = true, exit = |pump| pump.on = false) {
                    Timeout(1s) {
                        SubTree(Reach::new(target), context = |pump| &mut pump.pressure),
                    },
                },
                Sleep(pause),
            },
        }
    }
}

bt! {
    /// Tops the pressure up every minute, and lets the motor run out however that ends.
    pub const tree TopUp(target: u8) for Pump {
        OnError(|pump, pressure: u8| pump.pressure = pressure) {
            Repeat(while = |pump| pump.pressure < u8::MAX, every = 1min) {
                Retry(3, pause = 1s..4s, jitter = |pump| pump.millis) {
                    Scope(enter = |pump| pump.on = true, exit = |pump| pump.on = false) {
                        Finally {
                            Timeout(1s, else = 0) {
                                WaitUntil(|pump| pump.pressure >= target, held = 10ms),
                            },
                            Afresh { WakeEvery(50ms) { Sleep(80ms) } },
                        },
                    },
                },
            },
        }
    }
}

/// A tree can be built at compile time.
pub const FILL: Fill = Fill::new(9, Duration::from_millis(100));

/// An anonymous tree with a future in it.
#[must_use]
pub fn fill_after_self_test() -> impl Node<Pump> {
    bt! { for Pump { Sequence { Async(|pump| ready(!pump.on)), SubTree(FILL) } } }
}

#[test]
fn the_pump_times_out_pauses_and_fills_at_the_second_attempt() {
    let mut tree = core::pin::pin!(fill_after_self_test());
    let mut pump = Pump::default();
    for (millis, on) in [(0, true), (1_000, false), (1_100, true)] {
        pump.millis = millis;
        assert_eq!((tree.tick(&mut pump), pump.on), (Status::Running, on));
    }
    pump.pressure = 9;
    assert_eq!((tree.tick(&mut pump), pump.on), (Status::Success, false));
}

#[test]
fn a_cancelled_pump_runs_out_before_it_is_switched_off() {
    let (mut tree, mut pump) = (TopUp::new(9), Pump::default());
    assert_eq!(tree.tick(&mut pump), Status::Running);
    tree.cancel(&mut pump);
    for (millis, status, next, on) in [
        (0, Status::Running, trees::NextTick::Now, true),
        (0, Status::Running, trees::NextTick::In(50), true),
        (80, Status::Failure, trees::NextTick::Now, false),
    ] {
        pump.millis = millis;
        assert_eq!((tree.tick_scheduled(&mut pump), pump.on), ((status, next), on));
    }
}
