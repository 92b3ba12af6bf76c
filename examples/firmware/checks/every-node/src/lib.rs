//! A tree with every built-in node, on inputs that the optimiser cannot see through.

#![no_std]

#[cfg(feature = "allocation")]
extern crate alloc;

mod custom;
mod noise;

use core::future::poll_fn;
use core::hint::black_box;
use core::task::Poll;

use bt_core::prelude::*;
use custom::{AnyOrder, Fickle, Work};
pub use noise::Noise;

/// The context of [`every_node`].
pub struct Machine {
    /// Decides what the outer tree's leaves do.
    pub noise: Noise,
    /// The context of a subtree.
    pub part: Noise,
}

impl Clock for Machine {
    const HZ: u32 = Noise::HZ;

    fn now(&self) -> u32 {
        self.noise.now()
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

/// Builds the tree.
#[must_use]
pub fn every_node(noise: &Noise) -> impl Node<Machine> + use<> {
    let (attempts, patience) = (noise.number().to_le_bytes()[0], noise.duration());
    bt! {
        for Machine {
            Control(AnyOrder) {
                Sequence { Action(work), Action(work), AlwaysSuccess },
                Fallback { Action(work), Action(work), AlwaysFailure },
                ReactiveSequence { Condition(holds), Action(work), Action(work) },
                ReactiveFallback { Probe(|m| m.noise.result().map(|()| holds(m))), Action(work), Action(work) },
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
                WhileDoElse { Action(work), Action(work), Action(work) },
                Switch(|m| m.noise.number()) {
                    0 => Action(work),
                    number if number % 2 == 0 => Timeout(patience) { Action(work) },
                    _ => SubTree(bt! { for Machine { Action(work) } }),
                },
                TryCatch { Action(work), Action(work), "A label to look for": Action(planted) },
                Async(|m| future(m.noise.number()), on_halted = |m| m.noise.touch()),
            }
        }
    }
}

fn work(machine: &mut Machine) -> Status {
    machine.noise.status()
}

fn holds(machine: &Machine) -> bool {
    machine.noise.flag()
}

/// Not an `async` block, because the compiler gives each of those a panic for a poll after its end.
fn future(seed: u32) -> impl Future<Output = Status> {
    let noise = Noise::new(seed);
    poll_fn(move |task| {
        black_box(task.waker());
        if noise.flag() { Poll::Ready(noise.status()) } else { Poll::Pending }
    })
}

fn planted(machine: &mut Machine) -> Status {
    #[cfg(feature = "allocation")]
    black_box(alloc::boxed::Box::new(machine.noise.number()));
    #[cfg(feature = "panic")]
    black_box([1, 2, 3][machine.noise.number() as usize]);
    work(machine)
}
