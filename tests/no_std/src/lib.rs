//! A firmware crate's view of bt-core: no `std`, no `alloc`, and the dependency called `trees`.

#![no_std]
#![deny(warnings)]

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
                    Timeout(1s) { SubTree(Reach::new(target), context = |pump| &mut pump.pressure) }
                },
                Sleep(pause),
            }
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
