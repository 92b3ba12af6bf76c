//! A board that lives through 400 s of a therapy, and sleeps for as long as its control asks.

use bt_core::{NextTick, Tree};

use crate::fsm::Fsm;
use crate::model::{FRAME, Key, Order, Phase, Pump, Retained, Step};
use crate::tree::Firmware;

pub static ORDER: Order = Order {
    steps: &[
        Step::Infuse { rate: 2, until: 3_000 },
        Step::Dwell { ms: 60_000 },
        Step::Infuse { rate: 3, until: 9_000 },
    ],
    volume: 9_000,
    bolus: 400,
    kvo: 300,
    prime: 200,
};

const END: u32 = 400_000;
/// The watchdog allows no longer sleep.
const LONGEST_SLEEP: u32 = 1_000;
const WATCHDOG_RESET: u32 = 90_000;

/// Does what the script has at this millisecond, and says whether there was anything.
fn happen(millis: u32, pump: &mut Pump) -> bool {
    match millis {
        3_000 => pump.key = Some(Key::Start),
        6_000 => pump.key = Some(Key::Bolus),
        12_000 | 15_000 | 50_000 | 80_000 | 261_000 => pump.key = Some(Key::Pause),
        WATCHDOG_RESET => *pump = Pump::new(&ORDER, pump.nv.clone()),
        130_000 => pump.low_battery = true,
        131_000 | 136_000 => pump.key = Some(Key::Mute),
        135_000 => pump.pressure = 80,
        260_000 => (pump.pressure, pump.low_battery, pump.key) = (10, false, Some(Key::Ack)),
        _ => return false,
    }
    true
}

pub trait Control {
    /// Gives the milliseconds that the board may sleep.
    fn tick(&mut self, pump: &mut Pump) -> u32;
}

impl Control for Fsm {
    fn tick(&mut self, pump: &mut Pump) -> u32 {
        Fsm::tick(self, pump)
    }
}

/// The tree, ticked when it asks.
#[derive(Default)]
pub struct Scheduled(Firmware);

impl Control for Scheduled {
    fn tick(&mut self, pump: &mut Pump) -> u32 {
        match self.0.tick_scheduled(pump).1 {
            NextTick::Now => 0,
            NextTick::In(millis) => millis,
            NextTick::OnEvent => u32::MAX,
        }
    }
}

/// The tree, ticked in every frame.
#[derive(Default)]
pub struct Polled(Firmware);

impl Control for Polled {
    fn tick(&mut self, pump: &mut Pump) -> u32 {
        _ = self.0.tick(pump);
        FRAME
    }
}

/// Callgrind counts this function and what it calls.
#[inline(never)]
fn counted_tick(control: &mut impl Control, pump: &mut Pump) -> u32 {
    control.tick(pump)
}

/// Plays the script, and shows the pump after each tick. A reset makes a new control.
pub fn play<C: Control>(make: impl Fn() -> C, mut show: impl FnMut(&Pump)) {
    let (mut control, mut pump) = (make(), Pump::new(&ORDER, Retained::NEW));
    let (mut due, mut last_tick, mut part_of_a_unit) = (0, 0, 0);
    for now in 0..END {
        part_of_a_unit += u32::from(pump.speed);
        let is_priming = pump.nv.phase == Phase::Prime;
        let volume = if is_priming { &mut pump.nv.primed } else { &mut pump.nv.delivered };
        *volume += part_of_a_unit / FRAME;
        part_of_a_unit %= FRAME;
        if happen(now, &mut pump) {
            due = now;
        }
        if now == WATCHDOG_RESET {
            (control, last_tick) = (make(), now);
        }
        while due <= now {
            (pump.now, pump.dt, last_tick) = (now, now - last_tick, now);
            due = now + counted_tick(&mut control, &mut pump).min(LONGEST_SLEEP);
            show(&pump);
        }
    }
}
