//! State that clones share would hide states from the search.

use std::cell::Cell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use bt_check::{Checker, ErrorKind};

use crate::{Fake, assert_says};

/// A pin that all its clones share. `Hash` and `Debug` may each be blind to its level.
#[derive(Clone, Default, PartialEq, Eq)]
struct Pin {
    level: Rc<Cell<bool>>,
    is_hashed: bool,
    is_shown: bool,
}

impl Hash for Pin {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.is_hashed && self.level.get()).hash(hasher);
    }
}

impl fmt::Debug for Pin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Pin({})", self.is_shown && self.level.get())
    }
}

type Board = (Pin, u32);

fn board(is_hashed: bool, is_shown: bool) -> Board {
    (Pin { level: Rc::default(), is_hashed, is_shown }, 0)
}

const SHARED: &[&str] = &["stored copy of the fake has changed", "`Rc<Cell<_>>`", "plain field"];

#[test]
fn an_event_does_not_turn_a_refutation_into_a_proof() {
    checkable! { Creep for Board { Action(|b| b.1 += u32::from(b.1 < 2 && !b.0.level.get())) } }
    for (is_hashed, is_shown) in [(true, true), (true, false), (false, true), (false, false)] {
        let checker =
            || Checker::new(Creep::new(), board(is_hashed, is_shown)).always("near", |b| b.1 < 2);
        assert_eq!(checker().check().unwrap_err().kind(), ErrorKind::Violation);
        let error = checker().event("a wall", |b| b.0.level.set(true)).check().unwrap_err();
        let words = if is_hashed || is_shown { SHARED } else { &["went another way"] };
        assert_says(&error, ErrorKind::Unrepeatable, words);
    }
}

#[test]
fn a_change_late_in_the_search_is_seen_although_the_next_step_undoes_it() {
    checkable! {
        Pulse for Board { Action(|b| { b.1 = (b.1 + 1).min(2_000); b.0.level.set(b.1 == 1_500) }) }
    }
    let checker = Checker::new(Pulse::new(), board(true, false));
    assert_says(&checker.check().unwrap_err(), ErrorKind::Unrepeatable, SHARED);
}

#[test]
fn a_tree_must_not_share_either() {
    checkable! { Wired<'a>(pin: &'a Pin) for Fake { Action(|_| pin.level.set(true)) } }
    let (pin, _) = board(true, true);
    let checker = Checker::new(Wired::new(&pin), Fake::default());
    assert_says(&checker.check().unwrap_err(), ErrorKind::Unrepeatable, &["copy of the tree"]);
}

#[test]
fn what_is_shared_and_never_changes_is_harmless() {
    checkable! { Look for Board { Action(|b| b.1 = u32::from(!b.0.level.get())) } }
    assert_eq!(Checker::new(Look::new(), board(true, true)).check().unwrap().states(), 2);
}
