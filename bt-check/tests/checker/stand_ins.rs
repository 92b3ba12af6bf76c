//! `any_result`, and the errors that it can give.

use bt_check::{Checker, ErrorKind};
use bt_core::prelude::*;

use crate::{Fake, assert_says};

fn send(_: &mut Fake) -> Result<(), u8> {
    unreachable!("it is replaced")
}

checkable! {
    Logged for Fake {
        Sequence {
            OnError(|f, code: u32| f.count = code) { "Send": Action(send) },
            "Go": Action(|f| f.motor = true),
        }
    }
}

fn logged<'a>() -> Checker<'a, Logged, Fake> {
    Checker::new(Logged::new(), Fake::default()).any_result("Send")
}

#[test]
fn a_leaf_that_can_give_a_handler_an_error_needs_its_errors_declared() {
    let error = logged().always("the handler never runs", |f| f.count == 0).check().unwrap_err();
    let words = [r#""Send" can give an `Err`"#, "`u32`", r#"error("Send""#, r#"no_error("Send")"#];
    assert_says(&error, ErrorKind::Uncovered, &words);
    logged().no_error("Send").always("the handler never runs", |f| f.count == 0).check().unwrap();
}

#[test]
fn each_declared_error_reaches_the_handler_and_fails_the_leaf() {
    let faulty = || logged().error("Send", "a timeout", || 1_u32).error("Send", "a nack", || 2_u32);
    assert_eq!(faulty().check().unwrap().unreached().count(), 0);
    let error = faulty().always("no nack", |f| f.count != 2).check().unwrap_err();
    let words = ["which gives Failure", r#""Send" starts and fails (error "a nack")"#];
    assert_says(&error, ErrorKind::Violation, &words);
    // No one tick both reports an error and goes on.
    let error = faulty().always("not both", |f| f.count == 0 || !f.motor).check().unwrap_err();
    assert_eq!(error.steps(), Some(2));
}

#[test]
fn an_error_has_the_type_of_the_handler() {
    let error = logged().error("Send", "a nack", || 2_u8).check().unwrap_err();
    assert_says(&error, ErrorKind::WrongType, &["is a `u8`", "its handler takes a `u32`"]);
}

#[test]
fn errors_belong_to_a_replaced_leaf() {
    let real = || Checker::new(Logged::new(), Fake::default());
    for (checker, words) in [
        (real().error("Send", "a nack", || 2_u32), r#"add `any_result("Send")`"#),
        (real().no_error("Send"), r#"add `any_result("Send")`"#),
        (logged().error("Send", "a nack", || 2_u32).no_error("Send"), "keep one"),
        (logged().no_error("Sned"), "no node has the label"),
    ] {
        assert_says(&checker.check().unwrap_err(), ErrorKind::Label, &[words]);
    }
}

#[test]
fn none_need_be_declared_where_no_handler_would_get_one() {
    checkable! {
        Quiet for Fake {
            Parallel {
                "Send": Action(send),
                OnError(|f, code: u32| f.count = code) {
                    Parallel { "Send": Action(send, else = 7), "Send": Action(|f| f.blocked) },
                },
            }
        }
    }
    Checker::new(Quiet::new(), Fake::default()).any_result("Send").check().unwrap();
}

#[test]
fn a_handler_of_a_generic_type_cannot_be_given_one() {
    checkable! {
        Generic<E: From<u8>> for (Fake, Option<E>) {
            OnError(|c, error: E| c.1 = Some(error)) { "Send": Action(|c| send(&mut c.0)) }
        }
    }
    let generic = || Checker::new(Generic::<u32>::new(), Default::default()).any_result("Send");
    assert_says(&generic().check().unwrap_err(), ErrorKind::Uncovered, &["the tree's generics"]);
    generic().no_error("Send").check().unwrap();
}

#[test]
fn none_of_a_replaced_value_runs() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Untouchable;

    impl Action<Fake> for Untouchable {
        fn on_running(&mut self, _: &mut Fake) -> Status {
            unreachable!("on_running")
        }

        fn on_halted(&mut self, _: &mut Fake) {
            unreachable!("on_halted")
        }

        fn on_parent_start(&mut self) {
            unreachable!("on_parent_start")
        }

        fn on_reset(&mut self) {
            unreachable!("on_reset")
        }

        fn next_tick(&self, _: &Fake) -> bt_core::NextTick {
            unreachable!("next_tick")
        }
    }

    checkable! { Inner for Fake { "Leaf": Action(Untouchable) } }
    checkable! {
        Outer for Fake { Afresh { Sequence { "Leaf": Action(Untouchable), SubTree(Inner::new()) } } }
    }
    let report = Checker::new(Outer::new(), Fake::default()).any_result("Leaf").check().unwrap();
    assert_eq!(report.unreached().count(), 0);
}

#[test]
fn an_error_leaves_a_subtree_as_its_else_type() {
    checkable! { Sending for Fake else u16 { "Send": Action(send) } }
    checkable! { Host for Fake { OnError(|f, code: u32| f.count = code) { SubTree(Sending::new()) } } }
    let host = || Checker::new(Host::new(), Fake::default()).any_result("Send");
    assert_says(&host().check().unwrap_err(), ErrorKind::Uncovered, &["`u16`"]);
    let checker = host().error("Send", "a nack", || 2_u16).always("no nack", |f| f.count != 2);
    assert_says(&checker.check().unwrap_err(), ErrorKind::Violation, &["the handler of"]);
    // With no handler above, the error is only a failure.
    Checker::new(Sending::new(), Fake::default()).any_result("Send").check().unwrap();
}

#[test]
fn the_errors_of_every_kind_of_leaf_are_asked_for() {
    checkable! {
        Kinds for Fake {
            OnError(|f, code: u32| f.count = code) {
                ParallelAll {
                    "Probe": Probe(|f| send(f).map(|()| true)),
                    "Wait": WaitUntil(|f| send(f).map(|()| true), held = 1s),
                    "Poll": PollFn(|f, _| std::task::Poll::Ready(send(f))),
                },
            }
        }
    }
    let labels = ["Probe", "Wait", "Poll"];
    for label in labels {
        let checker = || {
            let all = labels
                .into_iter()
                .fold(Checker::new(Kinds::new(), Fake::default()), Checker::any_result);
            labels.into_iter().filter(|&other| other != label).fold(all, Checker::no_error)
        };
        assert_says(&checker().check().unwrap_err(), ErrorKind::Uncovered, &[label]);
        let result =
            checker().error(label, "a nack", || 2_u32).always("", |f| f.count != 2).check();
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Violation);
    }
}
