//! A tree with every built-in node and argument, on inputs that the optimiser cannot see through.

#![no_std]

mod custom;
mod graceful;
mod noise;
mod values;

use bt_core::prelude::*;
use custom::{AnyOrder, Fickle, Work};
use graceful::{Errors, Source, Timed, WindDowns};
pub use noise::Noise;
use values::Values;

/// The context of [`every_node`].
pub struct Machine {
    /// Decides what the outer tree's leaves do.
    pub noise: Noise,
    /// The context of a subtree.
    pub part: Noise,
}

impl Clock for Machine {
    /// Unlike that of the subtrees, so that their requests are converted.
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.noise.now()
    }
}

/// A context that is made anew at each use.
struct View<'a>(&'a Noise);

impl Clock for View<'_> {
    const HZ: u32 = 100;

    fn now(&self) -> u32 {
        self.0.now()
    }
}

impl Source for View<'_> {
    fn noise(&self) -> &Noise {
        self.0
    }
}

bt! {
    /// Named, with a parameter, and written for a part of the context.
    const tree Decorators(attempts: u8) for Noise {
        ParallelAll(failure = 2) {
            Inverter { Action(Work) },
            ForceSuccess { Action(Work) },
            ForceFailure { Action(Work) },
            RunOnce { Action(Work) },
            KeepRunningUntilFailure { Action(Work) },
            Repeat(3) { Action(Work) },
            Repeat(forever) { Action(Work) },
            Repeat(|n| n.number().cast_signed()) { Action(Work) },
            Retry(attempts) { Action(Work) },
            Retry(|n| n.number() as usize) { Action(Work) },
            Timeout(1.5s) { Retry(forever) { Action(Work) } },
            Timeout(|n| n.duration()) { Action(Work) },
            Delay(20ms) { Action(Work) },
            Delay(|n| n.duration()) { Action(Work) },
            Sleep(250us),
            Sleep(|n| n.duration()),
            Scope(enter = |n| n.result(), exit = |n| n.touch()) { Action(Work) },
            Decorator(Fickle) { Action(Work) },
        }
    }
}

/// Builds the tree, with `planted` as one of its leaves.
#[must_use]
pub fn every_node<F>(noise: &Noise, planted: F) -> impl Node<Machine> + use<F>
where
    F: Fn(&mut Machine) -> Status,
{
    let (attempts, patience) = (noise.number().to_le_bytes()[0], noise.duration());
    bt! {
        for Machine {
            Control(AnyOrder, preempts = false) {
                Sequence { Action(work), Action(work), AlwaysSuccess },
                Fallback { Action(work), Action(work), AlwaysFailure },
                ReactiveSequence(start_first) { Condition(holds), Action(work), Action(work) },
                ReactiveFallback(start_first) {
                    Probe(|m| m.noise.answer()),
                    Action(work),
                    Action(work),
                },
                ReactiveSequence(halt_first) { Action(work), Action(work) },
                ReactiveFallback(halt_first) {
                    SubTree(Decorators::new(attempts), context = |m| &mut m.part),
                    Action(work, on_halted = |m| m.noise.touch()),
                },
                SequenceWithMemory { Action(work), Action(work) },
                AsyncSequence { Action(work), Action(work) },
                AsyncFallback { Action(work), Action(work) },
                Parallel(success = 2, failure = 2) { Action(work), Action(work), AlwaysRunning },
                IfThenElse { Action(work), Action(work), Action(work) },
                WhileDoElse(start_first) { Action(work), Action(work), Action(work) },
                Switch(|m| m.noise.number()) {
                    0 => Action(work),
                    number if number % 2 == 0 => Timeout(patience) { Action(work) },
                    _ => SubTree(bt! { for Machine { Action(work) } }),
                },
                TryCatch {
                    Action(work),
                    Action(work),
                    "A label to look for": Action(move |m| planted(m)),
                },
                Async(|m| m.noise.fork(), on_halted = |m| m.noise.touch()),
                SubTree(WindDowns::new(), context = |m| &mut m.part),
                SubTree(Errors::new(), context = |m| &mut m.part),
                SubTree(Timed::new(patience), view = |m| View(&m.part)),
                SubTree(Values::new().with_futures()),
                Let(limit: u32 = |m| m.noise.number()) {
                    Watch(limit = |_| *limit) {
                        SubTree(|_| bt! { for Machine { Async(|m| m.noise.fork()) } }),
                    },
                },
            }
        }
    }
}

/// A leaf that may give any status.
pub fn work(machine: &mut Machine) -> Status {
    machine.noise.status()
}

fn holds(machine: &Machine) -> bool {
    machine.noise.flag()
}
