//! `Timeout`, `Delay`, `Sleep` and the ways to give their duration.

use std::time::Duration;

use bt_core::prelude::*;

use crate::script::{Act, Check, case};

case! {
    timeout_halts_its_child_without_ticking_it { Timeout(50ms) { Action(Act(0)) } } [
        "tick 100: start0R =R",
        "tick 149: run0R =R",
        "tick 150: halted0 =F",
        "tick 151: start0R =R",
        "tick 200: run0S =S",
        "tick 900: start0F =F",
    ]

    timeout_of_zero_still_ticks_its_child_on_the_starting_tick {
        Timeout(|w| w.wait()) { Action(Act(0)) }
    } ["tick 0 0: start0S =S", "tick: start0R =R", "tick: halted0 =F"]

    delay_waits_once_and_then_ticks_its_child_until_that_finishes {
        Delay(50ms) { Action(Act(0)) }
    } [
        "tick 0: =R",
        "tick 49: =R",
        "tick 50: start0R =R",
        "tick 51: run0F =F",
        "tick 52: =R",
        "tick 102: start0S =S",
    ]

    delay_halts_its_child_only_once_that_has_started { Delay(50ms) { Action(Act(0)) } } [
        "tick 0: =R",
        "halt:",
        "tick 50: =R",
        "tick 100: start0R =R",
        "halt: halted0",
        "tick 100: =R",
    ]

    delay_does_not_wait_again_when_the_counter_comes_round { Delay(50ms) { Action(Act(0)) } } [
        "tick 0: =R",
        "tick 50: start0R =R",
        "tick 2147483648: run0R =R",
        "tick 4294967295: run0R =R",
        "tick 10: run0R =R",
    ]

    a_zero_delay_or_sleep_takes_no_tick {
        Sequence { Sleep(|w| w.wait()), Delay(|w| w.wait()) { Condition(Check(0)) } }
    } ["tick 0 0: check0S =S"]

    a_closure_is_read_when_the_node_starts { Sleep(|w| w.wait()) } [
        "tick 0 2: =R",
        "tick 19 1: =R",
        "tick 20 9: =S",
        "tick 20 1: =R",
        "tick 30 9: =S",
    ]

    timers_are_right_across_the_wrap {
        ParallelAll {
            Timeout(20ms) { Action(Act(0)) },
            Delay(20ms) { Condition(Check(1)) },
            Sequence { Sleep(|w| w.wait()), Condition(Check(2)) },
        }
    } [
        "tick 4294967286 2: start0R =R",
        "tick 4294967295: run0R =R",
        "tick 9: run0R =R",
        "tick 10: halted0 check1S check2S =F",
    ]
}

struct Counter<const HZ: u32>(u32);

impl<const HZ: u32> Clock for Counter<HZ> {
    const HZ: u32 = HZ;

    fn now(&self) -> u32 {
        self.0
    }
}

/// Asserts that the tree still runs one count early, and succeeds on time, wherever it starts.
#[track_caller]
fn assert_waits<const HZ: u32>(tree: &mut dyn Tree<Counter<HZ>>, counts: u64) {
    for start in [0, u32::MAX, 0x7FFF_FFFF] {
        let mut tick_at = |elapsed: u64| {
            let reading = u32::try_from((u64::from(start) + elapsed) % (1 << 32)).unwrap();
            tree.tick(&mut Counter(reading))
        };
        for elapsed in (0..counts).step_by(1 << 31).chain([counts - 1]) {
            assert_eq!(tick_at(elapsed), Status::Running, "{elapsed} counts after {start}");
        }
        assert_eq!(tick_at(counts), Status::Success, "{counts} counts after {start}");
    }
}

macro_rules! assert_sleeps {
    ($($duration:tt at $hz:literal => $counts:expr),+ $(,)?) => {
        $(assert_waits(&mut bt! { for Counter<$hz> { Sleep $duration } }, $counts);)+
    };
}

#[test]
fn literals_have_units() {
    assert_sleeps! {
        (250us) at 1_000_000 => 250,
        (20ms) at 1_000_000 => 20_000,
        (1.5s) at 1_000 => 1_500,
        (1_000ms) at 1_000 => 1_000,
        (5min) at 1_000 => 300_000,
        (3h) at 1_000 => 10_800_000,
        (0.25h) at 1 => 900,
    }
}

#[test]
fn decimal_literals_are_exact() {
    assert_sleeps! {
        (0.1s) at 1_000 => 100,
        (1.1s) at 1_000_000_000 => 1_100_000_000,
        (0.07ms) at 1_000_000_000 => 70_000,
        (4.35min) at 1_000 => 261_000,
    }
}

#[test]
fn durations_round_up_to_whole_counts() {
    const NANOSECOND: Duration = Duration::from_nanos(1);
    let just_over = Duration::new(2, 1);
    assert_sleeps! {
        (1us) at 1 => 1,
        (1001us) at 1_000 => 2,
        (1ms) at 32_768 => 33,
        (125ms) at 32_768 => 4_096,
        (NANOSECOND) at 1_000 => 1,
        (just_over) at 1_000 => 2_001,
        (|_| just_over) at 32_768 => 65_537,
        (1us) at 4_294_967_295 => 4_295,
    }
}

#[test]
fn a_constant_may_be_half_the_counters_range() {
    assert_sleeps!((2_147_483_648us) at 1_000_000 => 1 << 31);
}

#[test]
fn a_run_time_duration_longer_than_the_counters_range_waits_its_full_length() {
    let day = Duration::from_secs(86_400);
    assert_sleeps!((day) at 1_000_000 => 86_400_000_000);
    assert_sleeps!((|_| day * 2) at 1_000_000 => 172_800_000_000);
    assert_waits(
        &mut bt! { for Counter<1_000_000> { Delay(day) { AlwaysSuccess } } },
        86_400_000_000,
    );
    let mut timeout =
        bt! { for Counter<1_000_000> { Inverter { Timeout(day) { AlwaysRunning } } } };
    assert_waits(&mut timeout, 86_400_000_000);
}

#[test]
fn the_longest_duration_does_not_overflow() {
    let mut tree = bt! { for Counter<{ u32::MAX }> { Sleep(|_| Duration::MAX) } };
    assert!((0..100_u32).all(|turn| tree.tick(&mut Counter(turn << 31)) == Status::Running));
}

#[test]
fn a_named_tree_waits_by_literal_constant_parameter_or_closure() {
    const SETTLE: Duration = Duration::from_millis(30);
    bt! {
        const tree Longest<const HZ: u32>(pause: Duration, factor: u32) for Counter<HZ> {
            Parallel { Sleep(20ms), Sleep(SETTLE), Sleep(pause), Sleep(|_| SETTLE * factor) }
        }
    }
    assert_waits(&mut Longest::<100>::new(Duration::ZERO, 0), 3);
    assert_waits(&mut Longest::<1_000>::new(Duration::from_secs(5_000_000), 0), 5_000_000_000);
    assert_waits(&mut Longest::<1_000>::new(Duration::ZERO, 2), 60);
}
