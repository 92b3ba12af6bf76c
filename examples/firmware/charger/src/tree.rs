use bt_core::prelude::*;

use crate::{Board, Charger};

bt! {
    /// Charges the cell whenever it needs it. Tick it every [`TICK_MS`](crate::TICK_MS), for ever.
    ///
    /// `Success` ends a charge. `Failure` means no supply, or a [`Fault`](crate::Fault). Current
    /// flows only inside the `Scope`, so whatever ends or preempts that switches it off.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub const tree ChargeCycle<B: Board> for Charger<'_, B> {
        // Holding off only switches off, and no clean-up undoes that.
        ReactiveSequence(start_first) {
            #[cfg(feature = "supply-sense")]
            "Supply present": Probe(|c| c.supply_present()),
            Fallback {
                "No fault": Condition(|c| c.is_healthy()),
                "Hold off": Action(|c| c.hold_off()),
            },
            TryCatch {
                "Await demand": Action(|c| c.await_demand()),
                // A pause restarts the timers of the phases, but not this one.
                "Safety timer": Timeout(8h) {
                    // The charge is halted first, so that its `exit` does not overwrite the pause.
                    ReactiveSequence(halt_first) {
                        // `Retry` runs between attempts, which halts the charge below it.
                        Retry(3) { "Measure": Action(|c| c.measure(), preempts = false) },
                        "Within limits": Condition(|c| c.within_limits()),
                        Fallback {
                            "Temperature safe": Condition(|c| c.temperature_safe()),
                            "Await temperature": Action(
                                |c| c.await_temperature(),
                                on_halted = |c| c.stand_by(),
                            ),
                        },
                        "Settle": Delay(1s) {
                            "Power": Scope(enter = |c| c.power_on(), exit = |c| c.power_off()) {
                                Parallel(success = 1, failure = 1) {
                                    Sequence {
                                        Fallback {
                                            "Takes full current": Condition(|c| {
                                                c.takes_full_current()
                                            }),
                                            Timeout(30min) {
                                                "Precharge": Action(|c| c.precharge()),
                                            },
                                        },
                                        Timeout(3h) {
                                            "Constant current": Action(|c| c.constant_current()),
                                        },
                                        Timeout(2h) {
                                            "Constant voltage": Action(|c| c.constant_voltage()),
                                        },
                                    },
                                    Repeat(forever) {
                                        Delay(500ms) { "Blink": Action(|c| c.blink()) },
                                    },
                                },
                            },
                        },
                    },
                },
                "Finish": Action(|c| c.finish()),
                "Latch fault": Action(|c| c.latch_fault()),
            },
        }
    }
}
