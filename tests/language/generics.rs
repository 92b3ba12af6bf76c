//! Generics, lifetimes and `where` clauses.

use std::cell::Cell;
use std::fmt::Display;
use std::time::Duration;

use bt_core::prelude::*;

use crate::{Log, Push, logged};

trait Pin {
    const INVERTED: bool = false;
    type Error;
    fn set(&mut self, high: bool) -> Result<(), Self::Error>;
}

impl Pin for bool {
    type Error = ();

    fn set(&mut self, high: bool) -> Result<(), ()> {
        *self = high;
        Ok(())
    }
}

struct Board<'a, P> {
    led: &'a mut P,
    millis: u32,
}

impl<P> Clock for Board<'_, P> {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.millis
    }
}

bt! {
    const tree Flash<P: Pin> for Board<'_, P> {
        Sequence {
            Action(|board| board.led.set(!P::INVERTED)),
            Sleep(10ms),
            Action(|board| -> Result<(), P::Error> { board.led.set(P::INVERTED) }),
        }
    }
}

/// The context borrows from this call alone, so the tree's type cannot hold its lifetime.
fn assert_flashes(tree: &mut impl for<'a> Tree<Board<'a, bool>>) {
    for (millis, status, lit) in [(0, Status::Running, true), (10, Status::Success, false)] {
        let mut led = !lit;
        assert_eq!(tree.tick(&mut Board { led: &mut led, millis }), status);
        assert_eq!(led, lit);
    }
}

#[test]
fn a_borrowed_context_is_made_anew_for_every_tick() {
    static FLASH: std::sync::Mutex<Flash<bool>> = std::sync::Mutex::new(Flash::new());
    assert_flashes(&mut *FLASH.lock().unwrap());
    assert_flashes(&mut Flash::default());
}

#[test]
fn a_generic_tree_embeds_another_under_a_where_clause() {
    bt! {
        tree Outer<P> for Board<'_, P> where P: Pin, P::Error: Copy, {
            Timeout(1s) { SubTree(Flash::<P>::new()) }
        }
    }
    assert_flashes(&mut Outer::new());
}

#[test]
fn a_context_may_have_several_elided_lifetimes() {
    bt! {
        tree Copier for (&mut u8, &u8, Option<Board<'_, bool>>) {
            Action(|(target, source, _)| **target = **source)
        }
    }
    let mut tree = Copier::new();
    for source in 1..3 {
        let mut target = 0;
        assert_eq!(tree.tick(&mut (&mut target, &source, None)), Status::Success);
        assert_eq!(target, source);
    }
}

#[test]
fn a_subtree_may_have_a_borrowed_part_for_its_context() {
    bt! {
        tree Host for (u8, Board<'_, bool>) {
            SubTree(Flash::<bool>::new(), context = |host| &mut host.1)
        }
    }
    let mut led = false;
    assert_eq!(Host::new().tick(&mut (0, Board { led: &mut led, millis: 0 })), Status::Running);
    assert!(led);
}

#[test]
fn a_context_may_hold_function_types_and_trait_objects() {
    bt! {
        tree Measure for (fn(&str) -> usize, &dyn Display, Box<dyn Fn(&usize) -> bool + '_>) {
            Condition(|(length, text, fits)| fits(&length(&text.to_string())))
        }
    }
    let wanted = 3;
    let status = Measure::new().tick(&mut (str::len, &123, Box::new(|length| *length == wanted)));
    assert_eq!(status, Status::Success);
}

#[test]
fn parameters_may_borrow() {
    bt! {
        tree Tally<'a, T: Copy + Into<u8>>(calls: &'a Cell<u8>, numbers: &'a [T]) for Log {
            Action(|log| {
                calls.set(calls.get() + 1);
                log.extend(numbers.iter().map(|&number| number.into()));
            })
        }
    }
    let calls = Cell::new(0);
    assert_eq!(logged(Tally::new(&calls, &[true, false])), [1, 0]);
    assert_eq!(calls.get(), 1);
}

#[test]
fn the_context_and_the_leaves_may_be_type_parameters() {
    bt! {
        const tree Guarded<C, G: Condition<C>, A, T>(guard: G, action: A, rest: T) for C
        where
            A: Action<C>,
            T: Tree<C>,
        {
            ReactiveSequence(start_first) { Condition(guard), Action(action), SubTree(rest) }
        }
    }
    let rest = bt! { for Log { Action(Push(2)) } };
    assert_eq!(logged(Guarded::new(Log::is_empty, Push(1), rest)), [1, 2]);
}

#[test]
fn generics_may_be_constants_have_defaults_or_be_unsized() {
    bt! {
        tree Sizes<T: ?Sized + Display = str, const N: u8 = 2>(text: &'static T) for Log
        where
            T: 'static,
        {
            Action(|log| log.extend([N].into_iter().chain(text.to_string().bytes())))
        }
    }
    assert_eq!(logged(<Sizes>::new("a")), [2, b'a']);
    assert_eq!(logged(Sizes::<u8, 5>::new(&7)), [5, b'7']);
}

#[test]
fn a_bound_may_hold_an_arrow_or_a_higher_ranked_lifetime() {
    bt! {
        tree Apply<F: Fn(u8) -> u8 + Copy, G>(map: F, keep: G) for Log
        where
            G: for<'a> Fn(&'a u8) -> bool + Copy,
        {
            Action(|log| log.extend((0..4).map(map).filter(keep)))
        }
    }
    assert_eq!(logged(Apply::new(|number| number * 2, |number: &u8| *number > 2)), [4, 6]);
}

#[test]
fn an_anonymous_tree_uses_its_functions_generics() {
    fn light<'a, P: Pin + 'a>() -> impl Tree<Board<'a, P>> {
        bt! { for Board<'a, P> { Timeout(1s) { Action(|board| board.led.set(!P::INVERTED)) } } }
    }
    let mut led = false;
    assert_eq!(light().tick(&mut Board { led: &mut led, millis: 0 }), Status::Success);
    assert!(led);
}

#[test]
fn an_anonymous_tree_infers_the_lifetime_of_its_context() {
    let mut led = false;
    let mut tree = bt! { for Board<'_, bool> { Delay(1ms) { SubTree(Flash::new()) } } };
    let mut board = Board { led: &mut led, millis: 0 };
    assert_eq!((tree.tick(&mut board), *board.led), (Status::Running, false));
    board.millis = 1;
    assert_eq!((tree.tick(&mut board), *board.led), (Status::Running, true));
}

#[test]
fn counts_durations_and_thresholds_may_be_associated_constants() {
    trait Tuning {
        const VOTES: usize = 1;
        const TIMES: u8 = 1;
        const PAUSE: Duration = Duration::from_millis(5);
    }
    impl Tuning for () {}
    macro_rules! tuned {
        ($($header:tt)*) => {
            bt! {
                $($header)* for C {
                    Parallel(success = T::VOTES) {
                        Repeat(<T as Tuning>::TIMES) { Sleep(T::PAUSE) },
                        Sleep(1s),
                    }
                }
            }
        };
    }
    tuned!(tree Named<T: Tuning, C: Clock>);
    fn anonymous<T: Tuning, C: Clock>() -> impl Tree<C> {
        tuned!()
    }
    let mut board = Board { led: &mut (), millis: 0 };
    let (mut named, mut anonymous) = (Named::<(), _>::new(), anonymous::<(), _>());
    for (millis, status) in [(0, Status::Running), (4, Status::Running), (5, Status::Success)] {
        board.millis = millis;
        assert_eq!([named.tick(&mut board), anonymous.tick(&mut board)], [status; 2]);
    }
}

#[test]
fn the_context_may_be_an_associated_type() {
    bt! {
        tree Check<P: Pin> for P::Error where P::Error: Default + PartialEq {
            Condition(|error| *error == P::Error::default())
        }
    }
    assert_eq!(Check::<bool>::new().tick(&mut ()), Status::Success);
}
