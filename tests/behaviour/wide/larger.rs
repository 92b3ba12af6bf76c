//! The widths that take long to build.

use super::*;
use crate::script::Check;

tests!(five, 4);
tests!(seventeen, 16);
tests!(thirty_three, 32);
tests!(sixty_five, 64);
tests!(the_limit, 254);

/// With nothing of an unnamed type in it, it reaches its later children without `dyn`.
#[test]
fn a_named_wide_halt_first_preempts_every_child() {
    seq!(N in 0..53 {
        bt! { tree Wide for World { ReactiveFallback(halt_first) { #(Action(Act(N)),)* } } }
    });
    halt_first_preempts_every_child(&mut Wide::new(), 53);
}

/// Its errors could not pass a user's node in an earlier subtree, but those have none.
#[test]
fn an_error_leaves_the_wind_down_of_a_wide_halt_first_in_a_part() {
    bt! {
        tree Refuse for bool {
            Action(|starts| if *starts { Status::Running } else { Status::Failure })
        }
    }
    seq!(N in 0..27 {
        bt! {
            tree Wide for bool else u8 {
                ReactiveFallback(halt_first) {
                    #(SubTree(Refuse::new()),)*
                    Finally { AlwaysRunning, Action(|_| Err::<(), u8>(7)) },
                }
            }
        }
    });
    let mut tree = bt! {
        for (bool, u8) {
            OnError(|both, error: u8| both.1 = error) {
                SubTree(Wide::new(), context = |both| &mut both.0),
            }
        }
    };
    let mut both = (false, 0);
    assert_eq!((tree.tick(&mut both), both.1), (Status::Running, 0));
    both.0 = true;
    assert_eq!((tree.tick(&mut both), both.1), (Status::Running, 7));
}

/// Its places neither start at the tree's first nor match its children.
#[test]
fn a_wide_fallback_with_conditions_resumes_at_every_action() {
    const ACTIONS: usize = 40;
    let tree = &mut seq!(N in 0..40 {
        bt! {
            for World {
                Sequence {
                    Action(Act(100)),
                    Fallback { #(Condition(Check(N)), Action(Act(N)),)* },
                    Action(Act(101)),
                }
            }
        }
    });
    let failures = |actions| each("check#F start#F", actions);
    for place in 0..ACTIONS {
        let (passed, reached) = (failures(0..place), each("check#F start#R =R", [place]));
        step(tree, "tick", &["start100R =R"]);
        step(tree, "tick", &["run100S", &passed, &reached]);
        step(tree, "tick", &[&each("run#F", [place]), &failures(place + 1..ACTIONS), "=F"]);
        step(tree, "tick", &["start100S", &passed, &reached]);
        step(tree, "tick", &[&each("run#S", [place]), "start101R =R"]);
        step(tree, "tick", &["run101S =S"]);
    }
}

/// Checks a `Sequence` whose first child holds 250 actions and whose second holds the rest.
macro_rules! nested {
    ($width:literal) => {
        seq!(N in 0..250 { nested!($width, (Sequence { #(Action(Act(N)),)* })); });
    };
    ($width:literal, ($($first:tt)+)) => {
        seq!(N in 250..$width {
            let mut tree = bt! {
                for World {
                    Sequence {
                        $($first)+,
                        Inverter { Inverter { Sequence { #(Action(Act(N)),)* } } },
                    }
                }
            };
            sequence_resumes_and_halts_every_child(&mut tree, $width);
        });
    };
}

#[test]
fn nested_nodes_rest_at_more_places_than_a_byte_can_number() {
    nested!(253);
    nested!(256);
    nested!(400);
}

fn of_pair(pair: usize, place: usize) -> Act {
    Act(2 * pair + place)
}

/// Checks a `Sequence` of pairs, each too small to be given a function of its own.
macro_rules! pairs {
    ($count:literal) => {
        seq!(N in 0..$count {
            let mut tree = bt! {
                for World {
                    Sequence { #(Sequence { Action(of_pair(N, 0)), Action(of_pair(N, 1)) },)* }
                }
            };
            sequence_resumes_and_halts_every_child(&mut tree, 2 * $count);
        });
    };
}

#[test]
fn many_small_children_rest_at_more_places_than_a_byte_can_number() {
    pairs!(61);
    pairs!(62);
    pairs!(63);
    pairs!(64);
    pairs!(128);
}
