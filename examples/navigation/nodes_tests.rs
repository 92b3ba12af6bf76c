use std::time::Duration;

use bt_core::NextTick;
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use crate::nodes::{Pipeline, RateLimit, Recovery, RoundRobin};

/// Gives each leaf the result that the test expects of it, and notes what really happens.
#[derive(Default)]
struct Script {
    millis: u32,
    /// The steps still to come, last first.
    expected: Vec<&'static str>,
}

impl Script {
    /// Ticks once. `steps` names every leaf that must be reached, in order, and what it does:
    /// `a+` succeeds, `a-` fails, `a~` runs and `a!` is halted.
    #[track_caller]
    fn tick(&mut self, tree: &mut impl Tree<Self>, steps: &'static str, result: Status) {
        assert_eq!(self.expect(steps, |script| tree.tick(script)), result);
    }

    #[track_caller]
    fn expect<T>(&mut self, steps: &'static str, call: impl FnOnce(&mut Self) -> T) -> T {
        self.expected = steps.split_whitespace().rev().collect();
        let result = call(self);
        assert!(self.expected.is_empty(), "never happened: {:?}", self.expected);
        result
    }

    fn next_step(&mut self, leaf: char) -> &'static str {
        let step = self.expected.pop();
        step.and_then(|step| step.strip_prefix(leaf))
            .unwrap_or_else(|| panic!("`{leaf}` was reached in place of {step:?}"))
    }
}

impl Clock for Script {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}

struct Leaf(char);

impl Action<Script> for Leaf {
    fn on_running(&mut self, script: &mut Script) -> Status {
        match script.next_step(self.0) {
            "+" => Success,
            "-" => Failure,
            "~" => Running,
            step => panic!("`{}` was ticked in place of `{step}`", self.0),
        }
    }

    fn on_halted(&mut self, script: &mut Script) {
        assert_eq!(script.next_step(self.0), "!");
    }
}

fn over_three(node: impl Control<Script> + Unpin) -> (impl Tree<Script>, Script) {
    let tree = bt! {
        for Script { Control(node) { Action(Leaf('a')), Action(Leaf('b')), Action(Leaf('c')) } }
    };
    (tree, Script::default())
}

fn recovery(retries: u8) -> (impl Tree<Script>, Script) {
    let tree = bt! {
        for Script { Control(Recovery::new(retries)) { Action(Leaf('a')), Action(Leaf('b')) } }
    };
    (tree, Script::default())
}

/// `a` at most once a second, beside `b`.
fn once_a_second() -> (impl Tree<Script>, Script) {
    let tree = bt! {
        for Script {
            Control(Pipeline::new()) {
                Decorator(RateLimit::new(Duration::from_secs(1))) { Action(Leaf('a')) },
                Action(Leaf('b')),
            }
        }
    };
    (tree, Script::default())
}

#[test]
fn pipeline_goes_past_a_running_child_only_once_a_later_one_has_started() {
    let (mut tree, mut script) = over_three(Pipeline::new());
    script.tick(&mut tree, "a~", Running);
    script.tick(&mut tree, "a+ b~", Running);
    script.tick(&mut tree, "a~ b~", Running);
    script.tick(&mut tree, "a~ b+ c~", Running);
    script.tick(&mut tree, "a~ b+ c+ a!", Success);
    script.tick(&mut tree, "a~", Running);
}

#[test]
fn pipeline_fails_with_any_child() {
    let (mut tree, mut script) = over_three(Pipeline::new());
    script.tick(&mut tree, "a+ b+ c~", Running);
    script.tick(&mut tree, "a~ b- a! c!", Failure);
    script.tick(&mut tree, "a+ b+ c-", Failure);
    script.tick(&mut tree, "a-", Failure);
}

#[test]
fn pipeline_starts_afresh_after_a_halt() {
    let (mut tree, mut script) = over_three(Pipeline::new());
    script.tick(&mut tree, "a+ b~", Running);
    script.expect("b!", |script| tree.halt(script));
    script.tick(&mut tree, "a~", Running);
}

#[test]
fn recovery_runs_the_remedy_and_tries_again() {
    let (mut tree, mut script) = recovery(1);
    script.tick(&mut tree, "a+", Success);
    script.tick(&mut tree, "a- b~", Running);
    script.tick(&mut tree, "b~", Running);
    script.tick(&mut tree, "b+ a~", Running);
    script.tick(&mut tree, "a+", Success);
}

#[test]
fn recovery_has_its_retries_anew_in_every_run() {
    let (mut tree, mut script) = recovery(2);
    script.tick(&mut tree, "a- b+ a- b+ a-", Failure);
    script.tick(&mut tree, "a- b+ a- b~", Running);
    script.expect("b!", |script| tree.halt(script));
    script.tick(&mut tree, "a- b+ a- b+ a+", Success);
}

#[test]
fn recovery_fails_with_its_remedy_or_without_retries() {
    let (mut tree, mut script) = recovery(2);
    script.tick(&mut tree, "a- b-", Failure);
    let (mut tree, mut script) = recovery(0);
    script.tick(&mut tree, "a-", Failure);
}

#[test]
fn recovery_takes_exactly_two_children() {
    assert_eq!(<Recovery as Control<()>>::MIN_CHILDREN, 2);
    assert_eq!(<Recovery as Control<()>>::MAX_CHILDREN, 2);
}

#[test]
fn round_robin_starts_its_next_run_after_the_child_that_succeeded() {
    let (mut tree, mut script) = over_three(RoundRobin::new());
    script.tick(&mut tree, "a~", Running);
    script.tick(&mut tree, "a- b~", Running);
    script.tick(&mut tree, "b+", Success);
    script.tick(&mut tree, "c~", Running);
}

#[test]
fn round_robin_does_not_wrap_around_by_default_however_its_last_child_ends() {
    let (mut tree, mut script) = over_three(RoundRobin::new());
    for last in ["c-", "c+"] {
        script.tick(&mut tree, "a+", Success);
        script.tick(&mut tree, "b+", Success);
        script.tick(&mut tree, last, Failure);
    }
}

#[test]
fn round_robin_wraps_around_on_request_until_all_have_failed_in_one_run() {
    let (mut tree, mut script) = over_three(RoundRobin::wrapping_around());
    script.tick(&mut tree, "a- b- c+", Success);
    script.tick(&mut tree, "a- b+", Success);
    script.tick(&mut tree, "c- a~", Running);
    script.tick(&mut tree, "a- b-", Failure);
    script.tick(&mut tree, "a+", Success);
}

#[test]
fn round_robin_starts_at_its_first_child_after_a_halt_or_a_reset() {
    let (mut tree, mut script) = over_three(RoundRobin::new());
    script.tick(&mut tree, "a- b~", Running);
    script.expect("b!", |script| tree.halt(script));
    script.tick(&mut tree, "a+", Success);
    script.expect("", |script| tree.reset(script));
    script.tick(&mut tree, "a+", Success);
}

#[test]
fn rate_limit_counts_from_the_success_of_its_child_also_across_the_wrap() {
    for start in [0, u32::MAX - 1_000] {
        let (mut tree, mut script) = once_a_second();
        for (millis, steps) in [
            (0, "a~"),
            (600, "a+ b~"),
            (1_000, "b~"),
            (1_599, "b~"),
            (1_600, "a~ b~"),
            (1_700, "a+ b~"),
            (2_699, "b~"),
            (2_700, "a+ b~"),
        ] {
            script.millis = start.wrapping_add(millis);
            script.tick(&mut tree, steps, Running);
        }
    }
}

#[test]
fn rate_limit_starts_over_with_its_parent() {
    let (mut tree, mut script) = once_a_second();
    script.tick(&mut tree, "a+ b+", Success);
    script.tick(&mut tree, "a+ b-", Failure);
    script.tick(&mut tree, "a+ b~", Running);
    script.expect("b!", |script| tree.halt(script));
    script.tick(&mut tree, "a+ b~", Running);
    script.tick(&mut tree, "b~", Running);
}

#[test]
fn rate_limit_does_not_count_from_a_failure_and_starts_over_after_a_halt() {
    let mut script = Script::default();
    let mut tree = bt! {
        for Script {
            ReactiveFallback(start_first) {
                Action(Leaf('a')),
                Decorator(RateLimit::new(Duration::from_secs(1))) { Action(Leaf('b')) },
                AlwaysRunning,
            }
        }
    };
    script.tick(&mut tree, "a- b-", Running);
    script.tick(&mut tree, "a-", Running);
    script.tick(&mut tree, "a~", Running);
    script.tick(&mut tree, "a- b-", Running);
    script.millis = 1_000;
    script.tick(&mut tree, "a- b-", Running);
    script.tick(&mut tree, "a- b-", Running);
}

#[test]
fn rate_limit_asks_for_the_end_of_its_period_unless_its_child_runs() {
    let (mut tree, mut script) = once_a_second();
    for (millis, steps, next) in [
        (0, "a+ b~", NextTick::Now),
        (0, "b~", NextTick::Now),
        (300, "b~", NextTick::In(700)),
        (1_000, "a~ b~", NextTick::Now),
        (1_000, "a~ b~", NextTick::OnEvent),
    ] {
        script.millis = millis;
        assert_eq!(script.expect(steps, |script| tree.tick_scheduled(script)), (Running, next));
    }
}
