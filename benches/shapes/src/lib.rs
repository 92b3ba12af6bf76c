//! Writes the source of trees that are too large to type, for `bt!` and for the peers.

mod source;

pub use source::{ENTRY_POINTS, bt, plain_functions, plan, stackbt};

/// A leaf's number, which makes it a function of its own.
type Id = usize;

pub enum Shape {
    Condition(Id),
    /// An action that succeeds at once in the steady script.
    Quick(Id),
    /// An action that keeps running in the steady script.
    Slow(Id),
    /// An inner node, as `bt!` spells it.
    Inner(&'static str, Vec<Shape>),
    /// A `Switch` on a number, with an arm for each child.
    Switch(Vec<Shape>),
}

use Shape::{Condition, Inner, Quick, Slow, Switch};

pub fn switch(arms: usize) -> Shape {
    Switch((0..arms).map(Slow).collect())
}

pub fn parallel(children: usize) -> Shape {
    Inner("Parallel", (0..children).map(Slow).collect())
}

pub fn halting_first(children: usize) -> Shape {
    Inner("ReactiveFallback(halt_first)", (0..children).map(Slow).collect())
}

/// A `Sequence` that comes to rest at its last child.
pub fn sequence(children: usize) -> Shape {
    Inner("Sequence", (1..children).map(Quick).chain([Slow(children)]).collect())
}

/// A `Sequence` that comes to rest after so many `Finally`s.
pub fn finallys(count: usize) -> Shape {
    let finally = |index| Inner("Finally", vec![Quick(2 * index), Quick(2 * index + 1)]);
    Inner("Sequence", (0..count).map(finally).chain([Slow(2 * count)]).collect())
}

/// A chain that comes to rest at its deepest leaf. `levels` is a multiple of three.
pub fn deep(levels: usize) -> Shape {
    (0..levels).fold(Slow(levels), |below, id| match id % 3 {
        0 => Inner("Parallel", vec![below, Slow(id)]),
        1 => Inner("Sequence", vec![Quick(id), below]),
        _ => Inner("ReactiveSequence", vec![Condition(id), below]),
    })
}

/// A guarded mission of ten leaves, or nested sequences of ten such. `leaves` is a power of ten.
/// It comes to rest at its last two leaves.
pub fn missions(leaves: usize) -> Shape {
    missions_from(0, leaves, true)
}

/// Eight missions: with the `Sequence` above them, a little over 100 nodes.
pub fn hundred_nodes() -> Shape {
    Inner("Sequence", (0..8).map(|index| missions_from(index * 10, 10, index == 7)).collect())
}

fn missions_from(first: Id, leaves: usize, is_last: bool) -> Shape {
    if leaves > 10 {
        let each = leaves / 10;
        let part = |index| missions_from(first + index * each, each, is_last && index == 9);
        return Inner("Sequence", (0..10).map(part).collect());
    }
    let ending = if is_last { Slow } else { Quick };
    let both = Inner("Parallel", vec![ending(first + 8), ending(first + 9)]);
    let steps = (first + 1..first + 8).map(Quick).chain([both]).collect();
    Inner("ReactiveSequence", vec![Condition(first), Inner("Sequence", steps)])
}

/// A chain of nodes that each start, resume and halt the next. `levels` is a multiple of eight.
pub fn nested(levels: usize) -> Shape {
    (0..levels).fold(Slow(levels), |below, id| match id % 8 {
        0 => Inner("Timeout(1s)", vec![below]),
        1 => Inner("ReactiveSequence(start_first)", vec![Quick(id), below]),
        2 => Inner("Retry(3)", vec![below]),
        3 => Inner("Parallel", vec![below, Slow(id)]),
        4 => Inner("WhileDoElse", vec![Condition(id), below]),
        5 => Inner("Sequence", vec![Quick(id), below]),
        6 => Inner("ReactiveFallback(halt_first)", vec![Quick(id), below]),
        _ => Inner("Repeat(3)", vec![below]),
    })
}

/// A hundred leaves under the user's `node`.
pub fn under(node: &'static str) -> Shape {
    Inner(node, vec![missions(100)])
}

impl Shape {
    pub fn nodes(&self) -> usize {
        match self {
            Inner(_, children) | Switch(children) => {
                1 + children.iter().map(Self::nodes).sum::<usize>()
            }
            _ => 1,
        }
    }
}
