//! `every`, `pause`, `held` and `WakeEvery` take a duration in each of its forms.

use std::time::Duration;

use bt_core::NextTick;
use bt_core::prelude::*;

use crate::script::World;

const SPAN: Duration = Duration::from_millis(20);

/// What a tree asks for once it has stopped asking for `Now`.
fn settle<C: Clock>(tree: &mut impl Tree<C>, context: &mut C) -> NextTick {
    let mut asked = (0..4).map(|_| tree.tick_scheduled(context).1);
    asked.find(|&next| next != NextTick::Now).expect("it sleeps")
}

/// Declares a test that each use of this duration, which may read `span`, waits 20 ms.
macro_rules! forms {
    ($span:ident; $($(#[$attribute:meta])* $name:ident: ($($duration:tt)+);)+) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            forms!(@ $span, {
                Switch(|w| w.part.mode) {
                    0 => Repeat(forever, every = $($duration)+) { AlwaysSuccess },
                    1 => Retry(forever, pause = $($duration)+) { AlwaysFailure },
                    2 => WaitUntil(|_| true, held = $($duration)+),
                    3 => Condition(|_| true, held = $($duration)+),
                    _ => WakeEvery($($duration)+) { AlwaysRunning },
                }
            });
        }
    )+};
    (@ $span:ident, $node:tt) => {
        bt! { #[allow(unused)] tree Named($span: Duration) for World $node }
        let $span = SPAN;
        let (mut named, mut anonymous) = (Named::new($span), bt! { for World $node });
        for arm in 0..5 {
            let mut world = World::at(0, 2);
            world.part.mode = arm;
            let asked = [settle(&mut named, &mut world), settle(&mut anonymous, &mut world)];
            assert_eq!(asked, [NextTick::In(20); 2], "in arm {arm}");
        }
    };
}

forms! {
    span;
    a_literal_rounds_up: (19_001us);
    #[cfg(feature = "thorough")]
    a_constant: (SPAN);
    #[cfg(feature = "thorough")]
    a_constant_block: (const { SPAN.saturating_mul(1) });
    a_parameter_or_local: (span);
    #[cfg(feature = "thorough")]
    an_expression: (span / 2 + span / 2);
    #[cfg(feature = "thorough")]
    a_closure: (|w| w.wait());
    #[cfg(feature = "thorough")]
    a_function: (World::wait);
}

/// The pauses of a `Retry` whose attempts all fail at once.
fn pauses<const N: usize>(tree: &mut impl Tree<World>, world: &mut World) -> [u32; N] {
    [(); N].map(|()| {
        let NextTick::In(pause) = settle(tree, world) else { panic!("it does not pause") };
        world.millis = world.millis.wrapping_add(pause);
        pause
    })
}

#[test]
fn the_ends_of_a_range_take_those_forms_too() {
    bt! {
        tree Connect(most: Duration) for World {
            Retry(forever, pause = SPAN..most) { AlwaysFailure }
        }
    }
    let mut tree = Connect::new(Duration::from_millis(100));
    assert_eq!(pauses(&mut tree, &mut World::at(0, 0)), [20, 40, 80, 100, 100]);
}

#[test]
fn doubling_stays_at_the_end_of_its_range_however_long_it_goes_on() {
    let mut tree = bt! { for World { Retry(forever, pause = 1ms..500h) { AlwaysFailure } } };
    let pauses = pauses::<300>(&mut tree, &mut World::at(0, 0));
    assert!((0..31).all(|step| pauses[step] == 1 << step));
    assert_eq!(pauses[31..], [1_800_000_000; 269]);
}

#[test]
fn jitter_is_drawn_once_for_each_pause_and_scales_it_evenly() {
    const DRAWS: [u32; 4] = [0, 1 << 30, 1 << 31, u32::MAX];
    let draw = |world: &mut World| {
        world.mode += 1;
        DRAWS[usize::try_from(world.mode - 1).unwrap()]
    };
    let mut tree = bt! { for World { Retry(9, pause = 8s, jitter = draw) { AlwaysFailure } } };
    let [least, quarter, half, most] = pauses(&mut tree, &mut World::at(0, 0));
    assert_eq!((least, most), (4_000, 8_000));
    assert!(quarter.abs_diff(5_000) <= 1 && half.abs_diff(6_000) <= 1, "{quarter} and {half}");
}

#[test]
fn a_run_time_duration_beyond_the_counters_range_is_slept_in_parts() {
    const LONG: u64 = 5 << 30;
    /// The counts that a sleeper waits until the tree has a result.
    fn sleep_through(mut tree: impl Tree<World>) -> u64 {
        let (mut world, mut slept) = (World::at(7, 0), 0);
        for _ in 0..10 {
            match tree.tick_scheduled(&mut world) {
                (Status::Running, NextTick::Now) => {}
                (Status::Running, NextTick::In(counts @ 1..=0x8000_0000)) => {
                    world.millis = world.millis.wrapping_add(counts);
                    slept += u64::from(counts);
                }
                (Status::Running, next) => panic!("it asks for {next:?}"),
                _ => return slept,
            }
        }
        panic!("it wakes too often")
    }
    let long = Duration::from_millis(LONG);
    let slept = [
        sleep_through(bt! { for World { Sleep(long) } }),
        sleep_through(bt! { for World { Timeout(long) { WakeEvery(long) { AlwaysRunning } } } }),
        sleep_through(bt! { for World { Repeat(2, every = long) { AlwaysSuccess } } }),
        sleep_through(bt! { for World { Retry(2, pause = long) { AlwaysFailure } } }),
        sleep_through(bt! { for World { WaitUntil(|_| true, held = long) } }),
    ];
    assert_eq!(slept, [LONG; 5]);
}

#[test]
fn every_keeps_its_beat_through_a_run_that_outlasts_the_counter() {
    let mut tree = bt! { for World { Repeat(forever, every = 1s) { WaitUntil(|w| w.mode == 1) } } };
    for millis in [0, 1 << 31, 0, 1 << 31] {
        assert_eq!(tree.tick(&mut World::at(millis, 0)), Status::Running);
    }
    // 2³³ ms are 592 ms past a whole second.
    assert_eq!(settle(&mut tree, &mut World::at(0, 1)), NextTick::In(408));
}
