//! A simulated kettle, which is lifted off its base while it heats, and its tree.

use bt_core::prelude::*;

pub const TICKS_A_SECOND: u32 = 4;

#[derive(Clone, Copy)]
enum Fault {
    Lifted,
}

#[derive(Default)]
pub struct Kettle {
    ticks: u32,
    celsius: u8,
    heats: bool,
    fault: Option<Fault>,
}

impl Clock for Kettle {
    const HZ: u32 = TICKS_A_SECOND;

    fn now(&self) -> u32 {
        self.ticks
    }
}

impl Kettle {
    pub fn pass_time(&mut self) {
        self.ticks += 1;
        self.celsius = if self.heats { self.celsius + 5 } else { self.celsius.saturating_sub(1) };
    }

    fn is_on_base(&self) -> bool {
        !(10..16).contains(&self.ticks)
    }
}

bt! {
    pub tree Boil for Kettle {
        OnError(|k, fault: Fault| k.fault = Some(fault)) {
            Watch(celsius = |k| k.celsius, heats = |k| k.heats) {
                Retry(3, pause = 2s) {
                    ReactiveSequence {
                        "OnBase": Condition(|k| k.is_on_base(), else = Fault::Lifted),
                        "Heat": Scope(enter = |k| k.heats = true, exit = |k| k.heats = false) {
                            "Boiling": WaitUntil(|k| k.celsius >= 100),
                        },
                    },
                },
            },
        }
    }
}
