//! The charger as an RTIC task: the tree is a local resource, and its context is borrowed anew,
//! partly under a lock, for every tick.

#![no_std]
#![no_main]

use bt_core::Clock;
use rtic_monotonics::systick::prelude::*;

type Board = simulator::Simulated<'static, Mono>;

/// What QEMU's LM3S6965 runs at after a reset.
const CORE_HZ: u32 = 12_500_000;

systick_monotonic!(Mono, 100);

impl Clock for Mono {
    const HZ: u32 = 100;

    fn now(&self) -> u32 {
        <Self as Timebase>::now().as_ticks()
    }
}

#[rtic::app(device = lm3s6965, dispatchers = [GPIOA])]
mod app {
    use bt_core::Tree;
    use charger::{ChargeCycle, Charger, Hardware, State, TICK_MS};
    use rtic_monotonics::systick::prelude::*;

    use crate::{Board, CORE_HZ, Mono};

    #[shared]
    struct Shared {
        /// Shared, so that a task of yours can show the phase or clear a fault.
        state: State,
    }

    #[local]
    struct Local {
        hardware: Hardware<Board>,
    }

    #[init]
    fn init(cx: init::Context) -> (Shared, Local) {
        Mono::start(cx.core.SYST, CORE_HZ);
        charge::spawn().expect("it is not running yet");
        (Shared { state: State::new() }, Local { hardware: simulator::RIG.hardware(Mono) })
    }

    #[idle]
    fn idle(_: idle::Context) -> ! {
        loop {
            cortex_m::asm::wfi();
        }
    }

    #[task(
        priority = 1,
        shared = [state],
        local = [hardware, tree: ChargeCycle<Board> = ChargeCycle::new()],
    )]
    async fn charge(mut cx: charge::Context) -> ! {
        let mut next_tick = Mono::now();
        loop {
            next_tick += TICK_MS.millis();
            Mono::delay_until(next_tick).await;
            cx.shared.state.lock(|state| {
                let mut charger = Charger { hardware: cx.local.hardware, state };
                // Whatever the result, the next tick goes on or starts over.
                let _ = cx.local.tree.tick(&mut charger);
                simulator::after_tick(&mut charger);
            });
        }
    }
}
