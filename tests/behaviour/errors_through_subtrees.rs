//! Errors that leave a tree by its `else`. `tests/ui` has the trees that would lose one.

use std::pin::pin;

use bt_core::Fallible;
use bt_core::Status::{Failure, Running};
use bt_core::prelude::*;

use crate::everywhere::Forward;

#[derive(Debug, PartialEq)]
enum Link {
    Bus(u8),
    NoCarrier,
}

#[derive(Debug, PartialEq)]
enum Fault {
    Link(Link),
    Flat,
}

impl From<u8> for Link {
    fn from(code: u8) -> Self {
        Self::Bus(code)
    }
}

impl From<Link> for Fault {
    fn from(link: Link) -> Self {
        Self::Link(link)
    }
}

#[derive(Default)]
struct Modem {
    attempts: u8,
}

impl Modem {
    fn dial(&mut self) -> Result<(), u8> {
        self.attempts += 1;
        Err(self.attempts)
    }
}

#[derive(Default)]
struct Board {
    modem: Modem,
    /// Each with the attempts that had been made when it arrived.
    faults: Vec<(Fault, u8)>,
}

fn keep(board: &mut Board, fault: Fault) {
    board.faults.push((fault, board.modem.attempts));
}

fn reported(mut tree: impl Tree<Board>) -> Vec<(Fault, u8)> {
    let mut board = Board::default();
    assert_eq!(tree.tick(&mut board), Failure);
    board.faults
}

const fn bus(code: u8) -> Fault {
    Fault::Link(Link::Bus(code))
}

/// What [`Dial`] reports: each error at once, in order, and converted twice.
const DIALLED: [(Fault, u8); 3] = [(bus(1), 1), (Fault::Link(Link::NoCarrier), 1), (bus(2), 2)];

bt! {
    tree Dial for Modem else Link {
        Fallback {
            Action(Modem::dial),
            Condition(|_| false, else = Link::NoCarrier),
            Action(|m| m.dial()),
        }
    }
}

#[test]
fn they_reach_the_hosts_handler_at_once_and_in_order() {
    bt! {
        tree Named for Board { OnError(keep) { SubTree(Dial::new(), context = |b| &mut b.modem) } }
    }
    let anonymous = bt! {
        for Board {
            OnError(keep) {
                Decorator(Forward) { SubTree(Dial::new(), context = |b| &mut b.modem) },
            }
        }
    };
    assert_eq!(reported(Named::new()), DIALLED);
    assert_eq!(reported(anonymous), DIALLED);
}

#[test]
fn they_go_on_through_the_hosts_own_else() {
    bt! { tree Same for Modem else Link { SubTree(Dial::new()) } }
    bt! { tree Wider for Board else Fault { SubTree(|_| Same::new(), context = |b| &mut b.modem) } }
    assert_eq!(reported(bt! { for Board { OnError(keep) { SubTree(Wider::new()) } } }), DIALLED);
}

#[test]
fn they_leave_through_a_view_that_borrows() {
    struct Line<'a>(&'a mut Modem);
    bt! { tree Ring for Line<'_> else Link { Action(|l| l.0.dial()) } }
    bt! {
        tree Call for Line<'_> else Link {
            Fallback {
                Action(|l| l.0.dial()),
                Condition(|_| false, else = Link::NoCarrier),
                SubTree(Ring::new()),
            }
        }
    }
    bt! {
        tree Named for Board {
            OnError(keep) { SubTree(Call::new(), view = |b| Line(&mut b.modem)) }
        }
    }
    let anonymous =
        bt! { for Board { OnError(keep) { SubTree(Call::new(), view = |b| Line(&mut b.modem)) } } };
    assert_eq!(reported(Named::new()), DIALLED);
    assert_eq!(reported(anonymous), DIALLED);
}

#[test]
fn a_function_returns_such_a_tree_as_fallible() {
    fn dial() -> impl Fallible<Modem, Link> {
        bt! { for Modem else Link { SubTree(Dial::new()) } }
    }
    fn host(dial: impl Fallible<Modem, Link>) -> impl Node<Board> {
        bt! { for Board { OnError(keep) { SubTree(dial, context = |b| &mut b.modem) } } }
    }
    assert_eq!(reported(pin!(host(dial()))), DIALLED);
    assert_eq!(reported(pin!(host(Dial::new()))), DIALLED);
}

#[test]
fn a_library_tree_may_be_generic_over_its_context_and_its_error() {
    trait Radio {
        fn send(&mut self) -> Result<(), u8>;
    }
    impl Radio for Board {
        fn send(&mut self) -> Result<(), u8> {
            self.modem.dial()
        }
    }
    bt! { tree Report for impl Radio else Link { Action(|r| r.send()) } }
    bt! { tree Raise<E: Copy>(error: E) for Board else E { Action(|_| Err::<(), E>(error)) } }
    bt! { tree Middle for Board else Link { SubTree(Raise::<u8>::new(7)) } }
    let tree = bt! {
        for Board { OnError(keep) { Fallback { SubTree(Report::new()), SubTree(Middle::new()) } } }
    };
    assert_eq!(reported(tree), [(bus(1), 1), (bus(7), 1)]);
}

#[test]
fn a_handler_inside_the_subtree_keeps_what_is_below_it() {
    bt! {
        tree Partly for Board else Fault {
            Fallback {
                OnError(|b, code: u8| b.modem.attempts = 10 * code) { Action(|b| b.modem.dial()) },
                Probe(|_| Err::<bool, _>(Fault::Flat)),
            }
        }
    }
    // This needs no `else`, since no error is left over.
    bt! {
        tree Wholly for Modem {
            Fallback { OnError(|_, _link: Link| ()) { SubTree(Dial::new()) }, Action(|_| false) }
        }
    }
    let tree = bt! {
        for Board {
            OnError(keep) {
                Fallback {
                    SubTree(Partly::new()),
                    SubTree(Wholly::new(), context = |b| &mut b.modem),
                },
            }
        }
    };
    assert_eq!(reported(tree), [(Fault::Flat, 10)]);
}

#[test]
fn with_no_handler_anywhere_the_node_just_fails() {
    bt! { tree Plain for Modem { Action(Modem::dial) } }
    let mut modem = Modem::default();
    assert_eq!(Dial::new().tick(&mut modem), Failure);
    let mut host = bt! { for Modem { Fallback { SubTree(Dial::new()), SubTree(Plain::new()) } } };
    assert_eq!((host.tick(&mut modem), modem.attempts), (Failure, 5));
}

#[test]
fn those_of_a_wind_down_arrive_after_a_cancel() {
    bt! { tree Online for Modem else Link { Finally { AlwaysRunning, SubTree(Dial::new()) } } }
    let mut tree =
        bt! { for Board { OnError(keep) { SubTree(Online::new(), context = |b| &mut b.modem) } } };
    let mut board = Board::default();
    assert_eq!(tree.tick(&mut board), Running);
    tree.cancel(&mut board);
    assert_eq!(tree.tick(&mut board), Failure);
    assert_eq!(board.faults, DIALLED);
}

#[test]
fn so_do_those_of_a_wind_down_that_a_command_in_a_subtree_begins() {
    bt! {
        tree Take for Modem else Link { Sequence { Probe(|m| m.attempts > 0), Action(|_| true) } }
    }
    let mut tree = bt! {
        for Board {
            OnError(keep) {
                ReactiveFallback(halt_first) {
                    SubTree(Take::new(), context = |b| &mut b.modem),
                    Finally { AlwaysRunning, Action(|_| Err::<(), _>(Fault::Flat)) },
                },
            }
        }
    };
    let mut board = Board::default();
    assert_eq!(tree.tick(&mut board), Running);
    board.modem.attempts = 1;
    assert_eq!((tree.tick(&mut board), board.faults), (Status::Success, vec![(Fault::Flat, 1)]));
}
