//! The checker follows work that is suspended and resumed.

use bt_check::{Checker, ErrorKind};
use bt_core::prelude::*;

use crate::{Fake, assert_says, stop};

fn flip(fake: &mut Fake) {
    fake.blocked ^= true;
}

#[test]
fn a_timer_ends_only_while_its_node_runs() {
    checkable! {
        Chore for Fake {
            Suspend(while = |f| f.blocked) {
                Sequence {
                    Scope(enter = |f| f.motor = true, exit = stop) { "Brush": Sleep(9s) },
                    Action(|f| { f.count = 1; Status::Running }),
                },
                "Charge": AlwaysRunning,
            }
        }
    }
    let chore = || Checker::new(Chore::new(), Fake::default()).event("flip", flip);
    let checker = chore().always("off meanwhile", |f| !(f.blocked && f.motor));
    let checker = checker.never_together("Brush", "Charge").after_halt("off", |f| !f.motor);
    checker.can_always_reach("done", |f| f.count == 1).check().unwrap();
}

#[test]
fn a_stopped_future_may_have_done_its_work() {
    checkable! {
        Starting for Fake {
            Suspend(while = |f| f.blocked) {
                "Start": Async(|_| std::future::pending::<()>(), on_done = |f, ()| stop(f)),
            }
        }
    }
    let checker = Checker::new(Starting::new(), Fake::default()).event("flip", flip);
    let checker = checker.outcome("Start", "on", |f| f.motor = true).always("off", |f| !f.motor);
    let words = ["3 steps", r#""Start" is halted (after the work of outcome "on")"#];
    assert_says(&checker.check().unwrap_err(), ErrorKind::Violation, &words);
}

#[test]
fn a_value_resumes_by_its_own_code_unless_it_is_replaced() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Brittle;

    impl Action<Fake> for Brittle {
        fn on_running(&mut self, _: &mut Fake) -> Status {
            Status::Running
        }

        fn on_resume(&mut self, _: &mut Fake) -> Status {
            panic!("resumed")
        }
    }

    checkable! { Paused for Fake { Suspend(while = |f| f.blocked) { Action(Brittle) } } }
    let paused = || Checker::new(Paused::new(), Fake::default()).event("flip", flip);
    assert_says(&paused().check().unwrap_err(), ErrorKind::Panic, &[r#""Brittle" panics"#]);
    paused().any_result("Brittle").check().unwrap();
}
