//! A function reports its `Err` and keeps its state, however it reaches the tree.

use std::future::{Ready, ready};
use std::task::{Context, Poll};

use bt_core::prelude::*;

type Log = Vec<u8>;
type Step = fn(&mut Log) -> Result<(), u8>;
type Boxed = Box<dyn FnMut(&mut Log) -> Result<(), u8>>;

fn keep(log: &mut Log, code: u8) {
    log.push(code);
}

fn open(code: u8) -> impl FnMut(&mut Log) -> Result<(), u8> + Copy {
    move |_| Err(code)
}

const CLOSE: Step = |_| Err(1);
static VENT: Step = |_| Err(2);

struct Valve {
    step: Step,
}

impl Valve {
    const FLUSH: Step = |_| Err(3);

    fn polled(&self) -> impl FnMut(&mut Log) -> Poll<Result<(), u8>> + use<> {
        let step = self.step;
        move |log| Poll::Ready(step(log))
    }
}

/// The log after a tick that fails.
fn reported(mut tree: impl Tree<Log>) -> Log {
    let mut log = Log::new();
    assert_eq!(tree.tick(&mut log), Status::Failure);
    log
}

#[test]
#[allow(unused_parens)]
fn any_expression_that_gives_a_function_reports_its_err() {
    let valve = Valve { step: |_| Err(5) };
    let (mut lent, bracketed, steps) = (open(6), open(7), [open(8)]);
    let boxed: Boxed = Box::new(open(9));
    let tree = bt! {
        for Log {
            OnError(keep) {
                Fallback {
                    Action(CLOSE),
                    Action(VENT),
                    Action(Valve::FLUSH),
                    Action(open(4)),
                    Action(valve.step),
                    Action(valve.polled()),
                    Action(&mut lent),
                    Action((bracketed)),
                    Action(steps[0]),
                    Action(boxed),
                    Action(if steps.is_empty() { open(0) } else { open(10) }),
                    Action(open(0), else = 11),
                },
            }
        }
    };
    assert_eq!(reported(tree), [1, 2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 11]);
}

#[test]
fn a_named_trees_parameter_or_typed_value_reports_its_err() {
    bt! {
        tree Steps<F: FnMut(&mut Log) -> Result<(), u8>>(
            generic: F,
            pointer: Step,
            valve: Valve,
        ) for Log {
            OnError(|log, code: u8| log.push(code)) {
                Fallback {
                    Action::<Step>(CLOSE),
                    Action(pointer),
                    Action(generic),
                    Action::<Step>(valve.step),
                },
            }
        }
    }
    assert_eq!(reported(Steps::new(open(3), VENT, Valve { step: |_| Err(4) })), [1, 2, 3, 4]);
}

#[test]
fn a_generic_error_is_converted() {
    fn attempt<E>(step: impl FnMut(&mut Log) -> Result<(), E>) -> impl Tree<Log>
    where
        u8: From<E>,
    {
        bt! { for Log { OnError(keep) { Action((step)) } } }
    }
    assert_eq!(reported(attempt(|_| Err(true))), [1]);
}

/// `tests/ui/build` has the same trees with results that can be an `Err`.
#[test]
fn a_hidden_result_builds_if_no_err_can_be_lost() {
    fn hidden<R: IntoStatus>(step: impl FnMut(&mut Log) -> R) -> impl Tree<Log> {
        bt! { for Log { OnError(keep) { Action(step) } } }
    }
    bt! {
        tree Any<A: Action<Log>>(action: A) for Log {
            OnError(|log, code: u8| log.push(code)) { Action(action) }
        }
    }
    bt! {
        tree Named<A: Action<Log>>(action: A) for Log {
            OnError(|log, code: u8| log.push(code)) { Action(action, else = 7) }
        }
    }
    bt! { tree Unhandled<A: Action<Log>>(action: A) for Log { Action(action) } }
    assert_eq!(reported(hidden(|_| false)), []);
    assert_eq!(reported(Any::new(|_: &mut Log| Poll::Ready(Status::Failure))), []);
    assert_eq!(reported(Named::new(open(1))), [7]);
    assert_eq!(reported(Unhandled::new(open(1))), []);
}

/// A context whose clock moves by a second at each tick.
#[derive(Default)]
struct Tally {
    seconds: u32,
    calls: Vec<u32>,
}

impl Clock for Tally {
    const HZ: u32 = 1;

    fn now(&self) -> u32 {
        self.seconds
    }
}

/// Declares tests that a parameter `f`, which counts its own calls, counts to three.
macro_rules! stateful {
    ($f:ident; $($name:ident: ($($input:ty)?) $(-> $output:ty = $value:expr)?, $node:tt)+) => {$(
        #[test]
        fn $name() {
            bt! {
                tree Named<F: FnMut(&mut Tally $(, $input)?) $(-> $output)? + Copy>($f: F)
                for Tally $node
            }
            let mut calls = 0;
            let mut tree = Named::new(move |tally: &mut Tally $(, _: $input)?| {
                calls += 1;
                tally.calls.push(calls);
                $($value)?
            });
            let mut tally = Tally::default();
            for _ in 0..4 {
                let _ = tree.tick(&mut tally);
                tally.seconds += 1;
            }
            assert_eq!(tally.calls[..3], [1, 2, 3]);
        }
    )+};
}

stateful! {
    f;
    an_action_keeps_its_state: () -> bool = true, { Action(f) }
    a_probe_keeps_its_state: () -> bool = true, { Probe(f) }
    a_wait_until_keeps_its_state: () -> bool = false, { WaitUntil(f) }
    a_reading_below_a_handler_keeps_its_state: () -> Result<bool, u8> = Err(0), {
        OnError(|_, _code: u8| ()) { WaitUntil(f) }
    }
    a_while_keeps_its_state: () -> bool = true, { Repeat(while = f) { AlwaysSuccess } }
    a_jitter_keeps_its_state: () -> u32 = 0, {
        Retry(forever, pause = 1s, jitter = f) { AlwaysFailure }
    }
    an_enter_keeps_its_state: (), { Scope(enter = f) { AlwaysSuccess } }
    an_exit_keeps_its_state: (), { Scope(exit = f) { AlwaysSuccess } }
    an_on_halted_keeps_its_state: (), {
        Parallel(success = 1) { Action(|_| Status::Running, on_halted = f), AlwaysSuccess }
    }
    a_handler_keeps_its_state: (u8), { OnError(f) { Action(|_| Err::<(), u8>(0)) } }
    a_poll_fn_keeps_its_state: (&mut Context<'_>) -> bool = true, { PollFn(f) }
    a_maker_of_futures_keeps_its_state: () -> Ready<()> = ready(()), { Async::<Ready<()>>(f) }
    an_on_done_keeps_its_state: (u8), { Async::<Ready<u8>>(|_| ready(0), on_done = f) }
}
