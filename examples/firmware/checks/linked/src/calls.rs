//! The calls that the proofs cover.

use core::future::poll_fn;
use core::hint::black_box;
use core::pin::pin;
use core::task::{Context, Poll, Waker};

use bt_core::observe::{FlightRecorder, Recorder, Stream};
use bt_core::prelude::*;
use every_node::{Machine, Noise};

/// Polls and cancels a runner any number of times, also after its end, and then drops it.
///
/// A macro, because the bounds of `Runner` cannot be named outside bt-core.
macro_rules! drive {
    ($runner:expr, $task:expr) => {{
        let mut runner = pin!($runner);
        while black_box(true) {
            _ = black_box(black_box(runner.as_mut()).poll($task));
            black_box(runner.as_mut().context());
            if black_box(true) {
                runner.as_mut().cancel();
            }
        }
    }};
}

/// Makes every call of `Tree`, of `run` and of the recorders, in any order.
pub fn make_every_call(tree: impl Node<Machine>) -> ! {
    let mut machine = black_box(Machine { noise: Noise::new(1), part: Noise::new(2) });
    let mut tree = pin!(tree);
    let task = &mut Context::from_waker(black_box(Waker::noop()));
    let mut recorder = Recorder::<8>::new();
    let mut flight = FlightRecorder::<256, 100, 8>::new(&*tree, black_box(Machine::HZ));
    let mut stream = Stream::new();

    loop {
        // Whatever state they are in, no call may panic.
        black_box((&mut tree, &mut recorder, &mut flight, &mut stream));
        let (call, now) = (machine.noise.number(), machine.now());
        let machine = &mut machine;
        // One type of observer, because each compiles the whole tree again.
        let mut timed = flight.at(now).timed_by(|| black_box(0));
        let observer = &mut (&mut recorder, &mut timed);
        match call {
            0 => _ = black_box(tree.tick(machine)),
            1 => _ = black_box(tree.poll_tick(machine, task)),
            2 => _ = black_box(tree.tick_observed(machine, observer)),
            3 => _ = black_box(tree.tick_scheduled(machine)),
            4 => _ = black_box(tree.poll_tick_scheduled(machine, task)),
            5 => _ = black_box(tree.tick_scheduled_observed(machine, observer)),
            6 => _ = black_box(tree.poll_tick_scheduled_observed(machine, task, observer)),
            7 => tree.halt(machine),
            8 => tree.halt_observed(machine, observer),
            9 => tree.cancel(machine),
            10 => tree.cancel_observed(machine, observer),
            11 => tree.reset(machine),
            12 => drive!(bt_core::run(&mut tree, machine, period), task),
            13 => drive!(bt_core::run(&mut tree, machine, period).observed(observer), task),
            14 => _ = black_box(flight.dump_without_labels(sink)),
            #[cfg(feature = "labels")]
            15 => _ = black_box(flight.dump(tree.outline(), sink)),
            16 => flight.drain_without_labels(&mut stream, link),
            #[cfg(feature = "labels")]
            17 => flight.drain(&mut stream, tree.outline(), link),
            18 => {
                let mut runner = pin!(bt_core::run(&mut tree, machine, period).until(period()));
                while black_box(true) {
                    _ = black_box(black_box(runner.as_mut()).poll(task));
                }
            }
            _ => _ = black_box(tree.state()),
        }
    }
}

/// Makes every call of `run_scheduled`.
pub fn run_scheduled(tree: impl Node<Machine>) -> ! {
    let mut machine = Machine { noise: Noise::new(1), part: Noise::new(2) };
    let (mut tree, mut recorder) = (pin!(tree), Recorder::<8>::new());
    let task = &mut Context::from_waker(black_box(Waker::noop()));
    loop {
        let (tree, machine) = black_box((&mut tree, &mut machine));
        let runner = bt_core::run_scheduled(tree, machine, |duration| {
            black_box(duration);
            period()
        });
        if black_box(true) {
            drive!(runner, task);
        } else {
            drive!(runner.observed(&mut recorder), task);
        }
    }
}

fn period() -> impl Future<Output = ()> {
    poll_fn(|_| black_box(Poll::Pending))
}

fn sink(bytes: &[u8]) -> Result<(), ()> {
    black_box(bytes);
    black_box(Ok(()))
}

/// It may claim to have taken any number of bytes.
fn link(bytes: &[u8]) -> usize {
    black_box(black_box(bytes).len())
}
