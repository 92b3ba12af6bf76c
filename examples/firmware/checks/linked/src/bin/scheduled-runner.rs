//! Makes every call of `run_scheduled`. Its ticks are among those of `all-nodes`.

#![no_std]
#![no_main]

use core::future::poll_fn;
use core::hint::black_box;
use core::task::{Context, Poll, Waker};
use core::time::Duration;

use bt_core::observe::Recorder;
use bt_core::prelude::*;
use every_node::{Machine, Noise, planted};

bt! {
    tree Restless for Machine {
        Finally { Action(planted), Sleep(|m| Duration::from_secs(m.noise.number().into())) }
    }
}

#[linked::entry]
fn main() -> ! {
    let mut machine = Machine { noise: Noise::new(1), part: Noise::new(2) };
    let (mut tree, mut recorder) = (Restless::new(), Recorder::<8>::new());
    let task = &mut Context::from_waker(black_box(Waker::noop()));
    loop {
        let (tree, machine) = black_box((&mut tree, &mut machine));
        let runner = bt_core::run_scheduled(tree, machine, sleep);
        if black_box(true) {
            linked::drive!(runner, task);
        } else {
            linked::drive!(runner.observed(&mut recorder), task);
        }
    }
}

fn sleep(duration: Duration) -> impl Future<Output = ()> {
    black_box(duration);
    poll_fn(|_| black_box(Poll::Pending))
}
