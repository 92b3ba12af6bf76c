//! What leaves may return, and which of their methods are called when.

use std::convert::Infallible;
use std::task::Poll;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use crate::script::{Act, case, exit};

case! {
    always_success { AlwaysSuccess } ["tick: =S", "tick: =S"]
    always_failure { AlwaysFailure } ["tick: =F", "tick: =F"]
    always_running { AlwaysRunning } ["tick: =R", "tick: =R", "halt:", "tick: =R"]

    a_values_own_on_halted_runs_before_the_closure {
        Action(Act(0), on_halted = |_| exit(1))
    } ["tick: start0R =R", "halt: halted0 exit1"]
}

fn status_of(value: impl IntoStatus + Copy) -> Status {
    bt! { for () { Action(|()| value) } }.tick(&mut ())
}

#[test]
fn an_action_returns_a_status_a_bool_or_nothing() {
    assert_eq!([Success, Failure, Running].map(status_of), [Success, Failure, Running]);
    assert_eq!([true, false].map(status_of), [Success, Failure]);
    assert_eq!(status_of(()), Success);
}

#[test]
fn an_action_returns_a_result_or_a_poll_of_one() {
    assert_eq!([Ok(true), Ok(false), Err("fault")].map(status_of), [Success, Failure, Failure]);
    assert_eq!(status_of(Ok::<_, ()>(Running)), Running);
    assert_eq!([Poll::Pending, Poll::Ready(())].map(status_of), [Running, Success]);
    assert_eq!([Poll::Ready(Ok(false)), Poll::Ready(Err(7))].map(status_of), [Failure, Failure]);
    assert_eq!(status_of(Ok::<Poll<bool>, ()>(Poll::Pending)), Running);
}

#[test]
fn would_block_runs_through_poll_nb_and_fails_without_it() {
    let results = [Ok(()), Err(nb::Error::WouldBlock), Err(nb::Error::Other(7))];
    assert_eq!(results.map(bt_core::poll_nb).map(status_of), [Success, Running, Failure]);
    assert_eq!(results.map(status_of), [Success, Failure, Failure]);
}

#[test]
fn a_probe_may_write_and_fails_on_false_or_an_error() {
    let mut tree = bt! { for Vec<Result<bool, ()>> { Probe(|readings| readings.remove(0)) } };
    let mut readings = vec![Ok(true), Ok(false), Err(())];
    assert_eq!([(); 3].map(|()| tree.tick(&mut readings)), [Success, Failure, Failure]);
}

#[test]
fn on_start_defaults_to_on_running_and_an_action_keeps_its_fields() {
    struct EveryOther(bool);
    impl Action<()> for EveryOther {
        fn on_running(&mut self, (): &mut ()) -> Status {
            self.0 = !self.0;
            self.0.into_status()
        }
    }
    let mut tree = bt! { for () { Action(EveryOther(false)) } };
    assert_eq!([(); 3].map(|()| tree.tick(&mut ())), [Success, Failure, Success]);
}

#[test]
fn on_halted_runs_for_a_halt_and_not_for_a_result() {
    let mut tree = bt! {
        for (Status, u8) {
            Action(
                |w| w.0,
                on_halted = |w| {
                    w.1 += 1;
                    Ok::<(), Infallible>(())
                },
            )
        }
    };
    for (status, halts) in [(Success, 0), (Failure, 0), (Running, 1)] {
        let mut world = (status, 0);
        assert_eq!(tree.tick(&mut world), status);
        tree.halt(&mut world);
        assert_eq!(world.1, halts);
    }
}
