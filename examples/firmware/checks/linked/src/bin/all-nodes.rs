//! Makes every call of `Tree` and of the runner, in any order, on a tree with every node.

#![no_std]
#![no_main]

use core::future::poll_fn;
use core::hint::black_box;
use core::pin::pin;
use core::task::{Context, Poll, Waker};

use bt_core::observe::Recorder;
use bt_core::prelude::*;
use every_node::{Machine, Noise, every_node};

#[linked::entry]
fn main() -> ! {
    let mut machine = black_box(Machine { noise: Noise::new(1), part: Noise::new(2) });
    let mut tree = pin!(every_node(&machine.noise));
    let mut task = Context::from_waker(black_box(Waker::noop()));
    let mut recorder = Recorder::<8>::new();

    #[cfg(feature = "labels")]
    for node in tree.outline().nodes() {
        black_box(node.label());
    }

    loop {
        // Whatever state the tree is in, no call may panic.
        black_box((&mut tree, &mut recorder));
        match machine.noise.number() {
            0 => _ = black_box(tree.tick(&mut machine)),
            1 => _ = black_box(tree.poll_tick(&mut machine, &mut task)),
            2 => _ = black_box(tree.tick_observed(&mut machine, &mut recorder)),
            3 => tree.halt(&mut machine),
            4 => tree.halt_observed(&mut machine, &mut recorder),
            5 => tree.reset(&mut machine),
            6 => poll_and_drop(bt_core::run(&mut tree, &mut machine, period), &mut task),
            _ => _ = black_box(tree.state()),
        }
    }
}

fn period() -> impl Future<Output = ()> {
    poll_fn(|_| black_box(Poll::Pending))
}

/// Polls it any number of times, also after its end.
fn poll_and_drop(future: impl Future, task: &mut Context<'_>) {
    let mut future = pin!(future);
    while black_box(true) {
        _ = black_box(black_box(future.as_mut()).poll(task));
    }
}
