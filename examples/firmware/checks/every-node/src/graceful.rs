//! Wind-downs and errors, and the nodes that wait, forget and repeat.

use core::hint::black_box;
use core::task::Context;
use core::time::Duration;

use bt_core::prelude::*;

use crate::Noise;
use crate::custom::{Fickle, Work};

/// What the handlers take. Any `Err(())` becomes one.
pub struct Fault(pub u32);

impl From<()> for Fault {
    fn from((): ()) -> Self {
        Self(0)
    }
}

bt! {
    /// A wind-down below each sort of parent that halts.
    pub const tree WindDowns for Noise {
        Parallel(success = 2, failure = 2) {
            ReactiveSequence(start_first) {
                Action(Work),
                Scope(on_halted = |n| n.touch(), exit = |n| n.touch()) {
                    Finally { Finally { Action(Work), Action(Work) }, Action(Work) },
                },
            },
            ReactiveFallback(halt_first) {
                Decorator(Fickle, preempts = false) { Action(Work, preempts = false) },
                Action(Work),
                Finally { Action(Work), Sleep(80ms) },
            },
            Switch(|n| n.flag()) {
                true => Timeout(1s) { Finally { Action(Work), Action(Work) } },
                false => Decorator(Fickle) { Finally { Action(Work), Action(Work) } },
            },
            WhileDoElse(start_first) {
                Action(Work),
                Afresh { RunOnce { Finally { Action(Work), Action(Work) } } },
            },
        }
    }
}

bt! {
    /// Everything that can report an error.
    pub const tree Errors for Noise {
        OnError(|_, fault: Fault| _ = black_box(fault.0)) {
            ParallelAll {
                Scope(enter = |n| n.result()) { Action(|n| n.result()) },
                Action(Work, else = Fault(1)),
                Condition(|n| n.flag(), else = Fault(2)),
                Probe(|n| n.flag(), else = Fault(3)),
                WaitUntil(|n| n.answer(), else = Fault(4)),
                Timeout(1s, else = Fault(5)) { Action(Work) },
                PollFn(poll, on_halted = |n| n.touch(), else = Fault(6)),
                Async::<Noise>(|n| n.fork(), on_done = |_, status| status, else = Fault(7)),
                Repeat(while = |n| n.answer()) { Action(Work) },
            },
        }
    }
}

/// What a library subtree asks of its context.
pub trait Source: Clock {
    fn noise(&self) -> &Noise;
}

bt! {
    /// Each timed argument, as a constant and as a duration known only at run time.
    pub const tree Timed(patience: Duration) for impl Source {
        ParallelAll {
            Repeat(forever, every = 1s) { Action(work) },
            Repeat(3, every = |s| s.noise().duration(), while = |s| s.noise().flag()) {
                Action(work),
            },
            Retry(3, pause = patience) { Action(work) },
            Retry(forever, pause = 2s..60s, jitter = |s| s.noise().number()) { Action(work) },
            Retry(forever, pause = 1ms..patience, jitter = |s| s.noise().number()) { Action(work) },
            Condition(|s| s.noise().flag(), held = 50ms),
            Probe(|s| s.noise().answer(), held = patience),
            WaitUntil(|s| s.noise().flag(), held = |s| s.noise().duration()),
            WakeEvery(10ms) { Action(work) },
            WakeEvery(patience) { Action(work) },
        }
    }
}

fn work(source: &mut impl Source) -> Status {
    source.noise().status()
}

fn poll(noise: &mut Noise, task: &mut Context<'_>) -> Status {
    black_box(task.waker());
    noise.status()
}
