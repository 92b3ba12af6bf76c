// A vacuum cleaner, which uses most kinds of node.
bt_core::bt! {
    pub const tree Ours for World {
        ReactiveSequence(start_first) {
            "Lid closed": Condition(|w| check::<{ GUARD + 1 }, 1>(w)),
            Fallback {
                "On the floor": Condition(|w| check::<{ GUARD + 2 }, 2>(w)),
                Sequence {
                    "Beep": Action(|w| act::<{ QUICK + 3 }, 3>(w)),
                    "Await the floor": Action(
                        |w| act::<{ SLOW + 4 }, 4>(w),
                        on_halted = |w| stop::<4>(w),
                    ),
                },
            },
            ReactiveFallback(halt_first) {
                Sequence {
                    Inverter { "Not paused": Condition(|w| check::<GUARD, 48>(w)) },
                    "Await the button": Action(
                        |w| act::<{ SLOW + 1 }, 49>(w),
                        on_halted = |w| stop::<49>(w),
                    ),
                },
                Sequence {
                    Inverter { "No cliff": Condition(|w| check::<{ GUARD + 5 }, 5>(w)) },
                    Timeout(2s) {
                        "Reverse": Action(
                            |w| act::<{ SLOW + 6 }, 6>(w),
                            on_halted = |w| stop::<6>(w),
                        ),
                    },
                    "Turn away": Action(
                        |w| act::<{ SLOW + 7 }, 7>(w),
                        on_halted = |w| stop::<7>(w),
                    ),
                },
                Sequence {
                    Inverter { "Wheels free": Condition(|w| check::<GUARD, 8>(w)) },
                    Retry(3) {
                        Sequence {
                            "Wiggle": Action(
                                |w| act::<{ SLOW + 1 }, 9>(w),
                                on_halted = |w| stop::<9>(w),
                            ),
                            Sleep(500ms),
                            "Moved": Condition(|w| check::<{ GUARD + 2 }, 10>(w)),
                        },
                    },
                },
                Switch(|w| w.order()) {
                    Order::Deliver => TryCatch {
                        Fallback {
                            "Has a map": Condition(|w| check::<{ GUARD + 3 }, 11>(w)),
                            Timeout(10min) {
                                "Explore": Action(
                                    |w| act::<{ SLOW + 4 }, 12>(w),
                                    on_halted = |w| stop::<12>(w),
                                ),
                            },
                        },
                        "Brushes": Scope(enter = |w| stop::<13>(w), exit = |w| stop::<14>(w)) {
                            Parallel(success = 1, failure = 1) {
                                Repeat(4) {
                                    Sequence {
                                        "Pick a room": Action(|w| act::<{ QUICK + 7 }, 15>(w)),
                                        Retry(2) {
                                            "Go there": Action(
                                                |w| act::<SLOW, 16>(w),
                                                on_halted = |w| stop::<16>(w),
                                            ),
                                        },
                                        ReactiveSequence {
                                            "Bin has room": Condition(|w| {
                                                check::<{ GUARD + 1 }, 17>(w)
                                            }),
                                            IfThenElse {
                                                "Carpet": Condition(|w| {
                                                    check::<{ GUARD + 2 }, 18>(w)
                                                }),
                                                "Vacuum": Action(
                                                    |w| act::<{ SLOW + 3 }, 19>(w),
                                                    on_halted = |w| stop::<19>(w),
                                                ),
                                                "Mop": Action(
                                                    |w| act::<{ SLOW + 4 }, 20>(w),
                                                    on_halted = |w| stop::<20>(w),
                                                ),
                                            },
                                        },
                                        "Follow the walls": Action(
                                            |w| act::<{ SLOW + 5 }, 21>(w),
                                            on_halted = |w| stop::<21>(w),
                                        ),
                                    },
                                },
                                Repeat(forever) {
                                    Delay(1s) { "Report": Action(|w| act::<{ QUICK + 6 }, 22>(w)) },
                                },
                            },
                        },
                        "Log the fault": Action(|w| act::<{ QUICK + 7 }, 23>(w)),
                    },
                    Order::Dock => Sequence {
                        Fallback {
                            "Sees the dock": Condition(|w| check::<GUARD, 24>(w)),
                            Timeout(2min) {
                                "Search": Action(
                                    |w| act::<{ SLOW + 1 }, 25>(w),
                                    on_halted = |w| stop::<25>(w),
                                ),
                            },
                        },
                        Retry(5) {
                            Sequence {
                                "Line up": Action(
                                    |w| act::<{ SLOW + 2 }, 26>(w),
                                    on_halted = |w| stop::<26>(w),
                                ),
                                Timeout(20s) {
                                    "Creep in": Action(
                                        |w| act::<{ SLOW + 3 }, 27>(w),
                                        on_halted = |w| stop::<27>(w),
                                    ),
                                },
                                "Has contact": Condition(|w| check::<{ GUARD + 4 }, 28>(w)),
                            },
                        },
                        Parallel {
                            "Charge": Action(
                                |w| act::<{ SLOW + 5 }, 29>(w),
                                on_halted = |w| stop::<29>(w),
                            ),
                            ForceSuccess {
                                "Empty the bin": Action(
                                    |w| act::<{ SLOW + 6 }, 30>(w),
                                    on_halted = |w| stop::<30>(w),
                                ),
                            },
                        },
                    },
                    Order::Survey => WhileDoElse {
                        "Lit": Condition(|w| check::<{ GUARD + 7 }, 31>(w)),
                        Sequence {
                            "Pan": Action(|w| act::<SLOW, 32>(w), on_halted = |w| stop::<32>(w)),
                            "Upload": Action(|w| act::<{ QUICK + 1 }, 33>(w)),
                        },
                        "Use the lidar": Action(
                            |w| act::<{ SLOW + 2 }, 34>(w),
                            on_halted = |w| stop::<34>(w),
                        ),
                    },
                    Order::Wait => "Doze": Action(
                        |w| act::<{ SLOW + 3 }, 35>(w),
                        on_halted = |w| stop::<35>(w),
                    ),
                },
            },
        }
    }
}

const _: () = assert!(Ours::NODE_COUNT == 73);
