//! Periods that are no whole number of counts, and subtrees that do not name their clock.

use std::time::Duration;

use bt_core::NextTick;
use bt_core::prelude::*;

#[derive(Default)]
struct Counter<const HZ: u32> {
    now: u32,
    starts: u64,
}

impl<const HZ: u32> Clock for Counter<HZ> {
    const HZ: u32 = HZ;

    fn now(&self) -> u32 {
        self.now
    }
}

/// Sleeps as asked, and asserts that run k starts at the first count at or after k periods.
#[track_caller]
fn assert_beats<const HZ: u32>(mut tree: impl Tree<Counter<HZ>>, period: Duration) {
    let mut counter = Counter { now: u32::MAX - 1_000, starts: 0 };
    let mut elapsed = 0;
    while counter.starts < 3_000 {
        let run = counter.starts;
        let next = tree.tick_scheduled(&mut counter).1;
        if counter.starts > run {
            let nanos = u128::from(run) * period.as_nanos();
            assert_eq!(elapsed, (nanos * u128::from(HZ)).div_ceil(1_000_000_000), "run {run}");
        }
        assert_ne!(next, NextTick::OnEvent);
        if let NextTick::In(counts) = next {
            counter.now = counter.now.wrapping_add(counts);
            elapsed += u128::from(counts);
        }
    }
}

macro_rules! assert_beats {
    ($(($($every:tt)+) at $hz:literal is $period:expr;)+) => {$(
        let tree = bt! {
            for Counter<$hz> { Repeat(forever, every = $($every)+) { Action(|c| c.starts += 1) } }
        };
        assert_beats(tree, $period);
    )+};
}

const THIRD: Duration = Duration::from_nanos(333_333_333);

#[test]
fn a_constant_period_does_not_drift() {
    assert_beats! {
        (1ms) at 32_768 is Duration::from_millis(1);
        (1.5s) at 1 is Duration::from_millis(1_500);
        (THIRD) at 4_294_967_295 is THIRD;
    }
}

#[test]
fn a_period_that_is_known_only_at_run_time_does_not_drift() {
    bt! {
        tree Beat<const HZ: u32>(period: Duration) for Counter<HZ> {
            Repeat(forever, every = period) { Action(|c| c.starts += 1) }
        }
    }
    let beyond_the_range = Duration::new(5_000, 1);
    assert_beats(Beat::<32_768>::new(THIRD), THIRD);
    assert_beats(Beat::<1_000_000>::new(beyond_the_range), beyond_the_range);
    assert_beats!((|_| THIRD / 100) at 1_000 is THIRD / 100;);
}

#[test]
fn the_beat_is_exact_after_a_stall() {
    let mut tree = bt! {
        for Counter<32_768> { Repeat(forever, every = 1ms) { Action(|c| c.starts += 1) } }
    };
    let mut counter = Counter::default();
    let _ = tree.tick(&mut counter);
    // Run 3,600,000 is due after exactly an hour, and the one before it 32 counts sooner.
    counter.now = 3_600 * 32_768 - 20;
    let _ = tree.tick(&mut counter);
    assert_eq!((tree.tick_scheduled(&mut counter).1, counter.starts), (NextTick::In(20), 2));
}

trait Radio {
    const SECOND: u32;
}

impl<const HZ: u32> Radio for Counter<HZ> {
    const SECOND: u32 = HZ;
}

/// Asks for a tick in a second, by its own context's clock.
struct Listen;

impl<R: Radio> Action<R> for Listen {
    fn on_running(&mut self, _: &mut R) -> Status {
        Status::Running
    }

    fn next_tick(&self, _: &R) -> NextTick {
        NextTick::In(R::SECOND)
    }
}

impl<R: Radio> Decorator<R> for Listen {
    fn on_running(&mut self, child: &mut impl Child<R>, radio: &mut R) -> Status {
        child.tick(radio)
    }

    fn next_tick(&self, _: &R) -> NextTick {
        NextTick::In(R::SECOND)
    }
}

#[derive(Default)]
struct Host {
    radio: Counter<32_768>,
}

impl Clock for Host {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        0
    }
}

#[test]
fn a_subtree_without_a_clock_bound_still_has_its_counts_converted() {
    fn asked(mut tree: impl Tree<Host>) -> NextTick {
        let _ = tree.tick_scheduled(&mut Host::default());
        tree.tick_scheduled(&mut Host::default()).1
    }
    fn anonymous<R: Radio>() -> impl Tree<R> {
        bt! { for R { Action(Listen) } }
    }
    bt! { tree Open for impl Radio { Action(Listen) } }
    bt! { tree Generic<R: Radio> for R { Decorator(Listen) { AlwaysRunning } } }
    bt! { tree Nested for impl Radio { SubTree(Open::new()) } }
    bt! { tree Part for Host { SubTree(Open::new(), context = |h| &mut h.radio) } }
    bt! { tree View for Host { SubTree(Nested::new(), view = |_| Counter::<32_768>::default()) } }
    let asked = [
        asked(Part::new()),
        asked(View::new()),
        asked(bt! { for Host { SubTree(Generic::new(), context = |h| &mut h.radio) } }),
        asked(bt! { for Host { SubTree(anonymous(), context = |h| &mut h.radio) } }),
        asked(bt! { for Host { SubTree(Open::new(), view = |_| Counter::<32_768>::default()) } }),
    ];
    assert_eq!(asked, [NextTick::In(1_000); 5]);
}
