//! Other libraries, on the same leaves. None has the nodes for the charger.

mod behaviortree;
mod bonsai;
mod stackbt;

use bt_core::Status;

use crate::world::{GUARD, QUICK, SLOW, World, act, check, stop};
use crate::{BEHAVIORTREE, BONSAI, GUARD_TREE, LEAVES_1000, Machine, Name, SEQUENCE_200, STACKBT};
use stackbt::{Act, Check, Parallel, ReactiveSequence, Sequence, steps};

/// A tree for the peers that build theirs at run time.
enum Plan {
    Condition(fn(&World) -> bool),
    /// Its tick and its `on_halted`.
    Action(fn(&World) -> Status, fn(&World)),
    Sequence(&'static [Plan]),
    /// Conditions, then one other child.
    ReactiveSequence(&'static [Plan]),
    Parallel(&'static [Plan]),
}

const GUARD_PLAN: Plan = Plan::ReactiveSequence(&[
    Plan::Condition(check::<GUARD, 0>),
    Plan::Condition(check::<{ GUARD + 1 }, 1>),
    Plan::Sequence(&[
        Plan::Action(act::<QUICK, 2>, stop::<2>),
        Plan::Action(act::<{ QUICK + 1 }, 3>, stop::<3>),
        Plan::Parallel(&[
            Plan::Action(act::<SLOW, 4>, stop::<4>),
            Plan::Action(act::<{ SLOW + 1 }, 5>, stop::<5>),
        ]),
    ]),
]);

steps!(Mission:
    0 First(Act<QUICK, 2>),
    1 Second(Act<{ QUICK + 1 }, 3>),
    2 Both(Parallel<Act<SLOW, 4>, Act<{ SLOW + 1 }, 5>>)
);
type StaticGuard =
    ReactiveSequence<Check<GUARD, 0>, ReactiveSequence<Check<{ GUARD + 1 }, 1>, Sequence<Mission>>>;

macro_rules! generated {
    ($($name:ident),*) => {$(
        mod $name {
            use super::*;

            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".peers.rs"));
        }
    )*};
}

generated!(sequence_200, leaves_1000);

pub(crate) fn for_each(mut visit: impl FnMut(Name, &mut dyn Machine)) {
    visit((GUARD_TREE, STACKBT), &mut stackbt::machine::<StaticGuard>());
    visit((SEQUENCE_200, STACKBT), &mut stackbt::machine::<sequence_200::Static>());
    visit((LEAVES_1000, STACKBT), &mut stackbt::machine::<leaves_1000::Static>());
    for (tree, plan) in [
        (GUARD_TREE, &GUARD_PLAN),
        (SEQUENCE_200, &sequence_200::PLAN),
        (LEAVES_1000, &leaves_1000::PLAN),
    ] {
        visit((tree, BONSAI), &mut bonsai::machine(plan));
        visit((tree, BEHAVIORTREE), &mut behaviortree::machine(plan));
    }
}
