use bt_core::prelude::*;
use uplink::Report;

use crate::{Battery, Board, Fault, Lock, Motor, Position};

bt! {
    /// Carries out commands, watches the battery and reports by radio. It never ends.
    ///
    /// The motor turns only inside the `Finally`, so however a stroke ends, the brake follows.
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub const tree SmartLock<B: Board> for Lock<B> {
        Parallel {
            // First, so that the guards below see a reading in the tick that takes it.
            "Every minute": Repeat(forever, every = 1min) {
                "Read battery": Action(|l| l.read_battery()),
            },
            "Orders": Repeat(forever) {
                Sequence {
                    "Await order": Parallel(success = 1) {
                        "Command": WaitUntil(|l| l.take_command()),
                        Sequence {
                            "Left unlocked": WaitUntil(|l| l.is_left_unlocked(), held = 30s),
                            "Relock": Action(|l| l.begin(Position::Locked)),
                        },
                    },
                    IfThenElse {
                        OnError(|l, fault: Fault| l.note(fault)) {
                            Fallback {
                                "Already there": Condition(|l| l.has_arrived()),
                                Sequence {
                                    "Enough charge": Condition(
                                        |l| l.can_afford_goal(),
                                        else = Fault::Battery,
                                    ),
                                    ReactiveSequence {
                                        "Battery not critical": Condition(
                                            |l| l.battery() != Battery::Critical,
                                            else = Fault::Battery,
                                        ),
                                        Switch(|l| l.goal()) {
                                            Some(Position::Locked) => "Door closed": Condition(
                                                |l| l.board.is_door_closed(),
                                                else = Fault::DoorOpen,
                                            ),
                                            _ => AlwaysSuccess,
                                        },
                                        Retry(2, pause = 500ms) {
                                            "Stroke": Scope(
                                                exit = |l| l.board.set_motor(Motor::Off),
                                            ) {
                                                Finally {
                                                    Timeout(2s, else = Fault::Timeout) {
                                                        Parallel(success = 1, failure = 1) {
                                                            "Drive": Action(|l| l.drive()),
                                                            Sequence {
                                                                "Stalled": WaitUntil(
                                                                    |l| l.board.is_overloaded(),
                                                                    held = 100ms,
                                                                ),
                                                                "Give up": Action(|_| {
                                                                    Err::<(), _>(Fault::Jammed)
                                                                }),
                                                            },
                                                        },
                                                    },
                                                    Sequence {
                                                        "Brake": Action(|l| {
                                                            l.board.set_motor(Motor::Brake);
                                                        }),
                                                        "Braking": Sleep(80ms),
                                                    },
                                                },
                                            },
                                        },
                                    },
                                },
                            },
                        },
                        Sequence {
                            "Confirm": Action(|l| l.confirm()),
                            "Glow": Scope(enter = lamp_on, exit = lamp_off) { Sleep(300ms) },
                        },
                        Sequence {
                            "Explain": Action(|l| l.explain()),
                            Repeat(2, every = 200ms) {
                                "Flash": Scope(enter = lamp_on, exit = lamp_off) { Sleep(50ms) },
                            },
                        },
                    },
                },
            },
            "Every hour": Repeat(forever, every = 1h) { ForceSuccess { SubTree(Report::new()) } },
        }
    }
}

fn lamp_on<B: Board>(lock: &mut Lock<B>) {
    lock.board.set_lamp(true);
}

fn lamp_off<B: Board>(lock: &mut Lock<B>) {
    lock.board.set_lamp(false);
}
