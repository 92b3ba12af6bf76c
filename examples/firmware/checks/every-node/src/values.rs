//! Locals, watched values, made subtrees, errors that leave a tree, futures in a named one, and
//! suspension.

use core::hint::black_box;

use bt_core::prelude::*;

use crate::custom::{Fickle, Work};
use crate::graceful::Fault;
use crate::{Machine, Noise};

/// A value whose drop has an effect.
struct Lease(u32);

impl Drop for Lease {
    fn drop(&mut self) {
        black_box(self.0);
    }
}

bt! {
    const tree Attempts(count: u32) for Noise else Fault {
        Retry(count) { Finally { Action(|n| n.result()), Async(|n| n.fork(), else = Fault(8)) } }
    }
}

bt! {
    /// Each of them, with a wind-down below it.
    pub const tree Values for Machine {
        OnError(|_, fault: Fault| _ = black_box(fault.0)) {
            Watch(
                flag = |m| m.noise.flag(),
                unsigned = |m| black_box(u64::from(m.noise.number())),
                signed = |m| black_box(i64::from(m.noise.number())),
                single = |m| f32::from_bits(m.noise.number()),
                double = |m| f64::from_bits(black_box(m.noise.number().into())),
                text = |m| m.noise.flag().then_some(black_box("text")),
            ) {
                Let(lease: Lease = |m| m.noise.result().map(|()| Lease(m.noise.number()))) {
                    ParallelAll {
                        SubTree(|_| Attempts::new(1 + lease.0), context = |m| &mut m.part),
                        SubTree(Attempts::new(2), context = |m| &mut m.part),
                        SubTree(|_| Pending::new(), context = |m| &mut m.part),
                        SubTree(Suspended::new(), context = |m| &mut m.part),
                        Let(count: u32 = |m| m.noise.number(), preempts = false) {
                            Finally {
                                Action(crate::work),
                                WaitUntil(|m| m.noise.number() >= *count),
                            },
                        },
                    },
                },
            },
        }
    }
}

bt! {
    const tree Pending for Noise {
        Decorator(Fickle) {
            Finally { Async(|n| n.fork(), on_halted = |n| n.touch()), Action(Work) },
        }
    }
}

bt! {
    const tree Suspended for Noise else Fault {
        Suspend(while = |n| n.answer()) {
            Scope(enter = |n| n.result(), exit = |n| n.touch()) {
                Using {
                    Action(Work),
                    Parallel { SubTree(Pending::new()), Sleep(|n| n.duration()) },
                    Action(Work),
                },
            },
            Finally { Action(Work), Action(Work) },
        }
    }
}
