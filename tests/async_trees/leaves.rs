use std::cell::RefCell;
use std::future::{Ready, pending, poll_fn, ready};
use std::marker::PhantomPinned;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use bt_core::NodeState;
use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

use crate::Wakes;

#[derive(Clone, Default)]
pub struct Rig {
    pub alarm: bool,
    journal: Rc<RefCell<Vec<String>>>,
    wakers: Rc<RefCell<Vec<Waker>>>,
}

impl Rig {
    pub fn note(&self, line: impl Into<String>) {
        self.journal.borrow_mut().push(line.into());
    }

    #[track_caller]
    pub fn saw(&self, lines: &[&str]) {
        assert_eq!(self.journal.take(), lines);
    }

    /// A future that is pending `polls` times, and then succeeds.
    pub fn job(&self, name: &'static str, polls: u32) -> impl Future<Output = ()> + use<> {
        self.note(format!("make {name}"));
        let guard = NoteDrop(self.clone(), name);
        let mut left = polls;
        // An `async` block would drop its state as it finishes. This leaves that to the tree.
        poll_fn(move |task| {
            let NoteDrop(rig, _) = &guard;
            rig.note(format!("poll {name}"));
            rig.wakers.borrow_mut().push(task.waker().clone());
            left.checked_sub(1).map_or(Poll::Ready(()), |fewer| {
                left = fewer;
                Poll::Pending
            })
        })
    }
}

struct NoteDrop(Rig, &'static str);

impl Drop for NoteDrop {
    fn drop(&mut self) {
        self.0.note(format!("drop {}", self.1));
    }
}

#[test]
fn a_future_is_made_at_the_start_polled_once_a_tick_and_dropped_when_done() {
    let mut rig = Rig::default();
    let mut tree = pin!(bt! { for Rig { Async(|r| r.job("a", 1)) } });
    rig.saw(&[]);
    for _run in 0..2 {
        assert_eq!(tree.tick(&mut rig), Running);
        rig.saw(&["make a", "poll a"]);
        assert_eq!(tree.tick(&mut rig), Success);
        rig.saw(&["poll a", "drop a"]);
    }
}

#[test]
fn a_halt_drops_the_future_before_on_halted_and_the_next_run_has_a_new_one() {
    let mut rig = Rig::default();
    let mut tree =
        pin!(bt! { for Rig { Async(|r| r.job("a", 1), on_halted = |r| r.note("on_halted")) } });
    assert_eq!(tree.tick(&mut rig), Running);
    tree.halt(&mut rig);
    assert_eq!(tree.tick(&mut rig), Running);
    tree.reset(&mut rig);
    rig.saw(&["make a", "poll a", "drop a", "on_halted"].repeat(2));
    assert_eq!(tree.state(), NodeState::Idle);
}

#[test]
fn dropping_the_tree_drops_its_future_without_on_halted() {
    let mut rig = Rig::default();
    let mut tree =
        Box::pin(bt! { for Rig { Async(|r| r.job("a", 1), on_halted = |r| r.note("on_halted")) } });
    assert_eq!(tree.tick(&mut rig), Running);
    drop(tree);
    rig.saw(&["make a", "poll a", "drop a"]);
}

#[test]
fn a_future_that_is_not_unpin_stays_in_place_inside_the_tree() {
    struct Anchored<'a>(&'a RefCell<Vec<usize>>, PhantomPinned);
    impl Future for Anchored<'_> {
        type Output = ();
        fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
            self.0.borrow_mut().push(std::ptr::from_ref(&*self).addr());
            Poll::Pending
        }
    }

    let addresses = &RefCell::new(Vec::with_capacity(2));
    let mut tree = pin!(bt! { for () { Async(|()| Anchored(addresses, PhantomPinned)) } });
    let allocations = allocation_counter::measure(|| {
        assert_eq!([tree.tick(&mut ()), tree.tick(&mut ())], [Running; 2]);
        tree.halt(&mut ());
    });
    assert_eq!(allocations.count_total, 0);

    let start = std::ptr::from_ref(&*tree).addr();
    let [first, second] = addresses.borrow()[..] else { panic!("polled once a tick") };
    assert_eq!(first, second);
    assert!((start..start + size_of_val(&*tree)).contains(&first));
}

#[test]
fn the_output_is_any_into_status() {
    fn status_of(output: impl IntoStatus + Copy) -> Status {
        pin!(bt! { for () { Async(move |()| async move { output }) } }).tick(&mut ())
    }

    assert_eq!(status_of(()), Success);
    assert_eq!([true, false].map(status_of), [Success, Failure]);
    assert_eq!([Success, Failure, Running].map(status_of), [Success, Failure, Running]);
    assert_eq!([Ok(()), Err("fault")].map(status_of), [Success, Failure]);
    assert_eq!([Ok(true), Ok(false), Err(())].map(status_of), [Success, Failure, Failure]);
    assert_eq!([Poll::Ready(false), Poll::Pending].map(status_of), [Failure, Running]);
}

#[test]
fn an_output_of_running_asks_for_another_future() {
    fn count_down(left: &mut u8) -> Ready<Status> {
        *left -= 1;
        ready(if *left == 0 { Success } else { Running })
    }

    let mut tree = pin!(bt! { for u8 { Async(count_down) } });
    let mut left = 3;
    assert_eq!([(); 3].map(|()| tree.tick(&mut left)), [Running, Running, Success]);
}

struct All;

impl<C> Control<C> for All {
    fn on_running(&mut self, children: &mut impl Children<C>, context: &mut C) -> Status {
        for index in 0..children.len() {
            let _ = children.tick(index, context);
        }
        Running
    }
}

impl<C> Decorator<C> for All {
    fn on_running(&mut self, child: &mut impl Child<C>, context: &mut C) -> Status {
        child.tick(context)
    }
}

fn waiting(name: &'static str) -> impl Node<Rig> {
    bt! {
        for Rig {
            Async(move |r| {
                let job = r.job(name, u32::MAX);
                async {
                    job.await;
                    true
                }
            })
        }
    }
}

#[test]
fn the_latest_waker_and_a_halt_reach_every_future() {
    let mut tree = pin!(bt! {
        for (Rig,) {
            Parallel {
                Async(|(r,)| r.job("a", u32::MAX)),
                SubTree(waiting("b"), context = |(r,)| r),
                Control(All) {
                    Async(|(r,)| r.job("c", u32::MAX)),
                    Decorator(All) {
                        SubTree(bt! { for Rig { SubTree(waiting("d")) } }, context = |(r,)| r),
                    },
                },
            }
        }
    });
    let rig = Rig::default();
    let mut context = (rig.clone(),);
    let tree: &mut dyn Tree<(Rig,)> = &mut tree;

    for _tick in 0..2 {
        let counter = Arc::new(Wakes::default());
        let waker = Waker::from(counter.clone());
        assert_eq!(tree.poll_tick(&mut context, &mut Context::from_waker(&waker)), Running);
        assert_eq!(counter.count(), 0);
        rig.wakers.take().into_iter().for_each(Waker::wake);
        assert_eq!(counter.count(), 4);
    }

    rig.journal.take();
    tree.halt(&mut context);
    rig.saw(&["drop a", "drop b", "drop c", "drop d"]);
}

#[test]
fn halt_first_drops_the_old_future_before_the_new_one_is_made() {
    macro_rules! preempted {
        ($($node:tt)*) => {{
            let mut rig = Rig::default();
            let mut tree = pin!(bt! {
                for Rig {
                    $($node)* {
                        Sequence { Condition(|r| r.alarm), SubTree(waiting("new")) },
                        SubTree(waiting("old")),
                    }
                }
            });
            assert_eq!(tree.tick(&mut rig), Running);
            rig.saw(&["make old", "poll old"]);
            rig.alarm = true;
            assert_eq!(tree.tick(&mut rig), Running);
            rig.journal.take()
        }};
    }

    assert_eq!(preempted!(ReactiveFallback(halt_first)), ["drop old", "make new", "poll new"]);
    assert_eq!(preempted!(ReactiveFallback(start_first)), ["make new", "poll new", "drop old"]);
}

#[test]
fn a_parallel_drops_the_future_that_lost_the_race() {
    let mut rig = Rig::default();
    let mut tree = pin!(bt! {
        for Rig {
            Parallel(success = 1) {
                Async(|r| r.job("slow", 9)),
                Async(|_| pending::<bool>()),
                Async(|r| r.job("fast", 0)),
            }
        }
    });
    assert_eq!(tree.tick(&mut rig), Success);
    rig.saw(&["make slow", "poll slow", "make fast", "poll fast", "drop fast", "drop slow"]);
}
