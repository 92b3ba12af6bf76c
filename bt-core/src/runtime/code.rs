//! What `bt!` emits for one tree: its storage, its constants and its code.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::pin::Pin;

use pin_project_lite::pin_project;

use super::env::Env;
use super::marks::{Mark, state};
use super::notices::Notice;
use super::pass::{Mode, Pass};
use super::setting::{Frame, Setting};
use super::spares::Room;
use super::steps::How;
use crate::NodeState;
use crate::outline::shape::{Shape, index_of};

/// What a tree has, its subtrees included. A `SubTree` is opaque to `bt!`, so its code asks these.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools)]
pub struct Facts {
    pub commands: bool,
    pub wind_downs: bool,
    /// A `held`, or a wind-down: something that must hear of the end of a tick.
    pub notices: bool,
    /// A `held` on a `Condition` or `Probe`.
    pub debounces: bool,
    pub timers: bool,
    /// Timers in a subtree whose context comes from a closure.
    pub other_clocks: bool,
    /// Futures that are stored beside the tree.
    pub futures: bool,
    /// A subtree that may have been running when it was embedded.
    pub strays: bool,
    /// A closure that may, by its looks, give an `Err` that nothing in its tree takes.
    pub open_errors: bool,
    /// A tree that does not derive `Hash`, and so has no code for the checker.
    pub unsteered: bool,
    /// The slots that a host's `Suspend` must put aside while the wind-downs of a stop run.
    pub spares: usize,
    /// Errors can leave it. This and the rest are not of its subtrees.
    pub has_else: bool,
    pub is_saved: bool,
    /// It is a `Pin`, whose `new` may be given a tree that runs.
    pub is_a_pointer: bool,
    /// Behind a `view`, it can have that made anew at each use.
    pub remakes: Remakes,
}

#[derive(Clone, Copy)]
pub enum Remakes {
    Nothing,
    /// Only a view that it can keep until the next use.
    OwnedViews,
    AnyView,
}

impl Facts {
    pub const NONE: Self = Self {
        commands: false,
        wind_downs: false,
        notices: false,
        debounces: false,
        timers: false,
        other_clocks: false,
        futures: false,
        strays: false,
        open_errors: false,
        unsteered: false,
        spares: 0,
        has_else: false,
        is_saved: false,
        is_a_pointer: false,
        remakes: Remakes::Nothing,
    };

    /// As the work of a `Suspend`, which has the room for its spares.
    #[must_use]
    pub const fn in_a_suspend(self) -> Self {
        Self { spares: 0, ..self }
    }

    /// With a `context` or a `view`.
    #[must_use]
    pub const fn behind_a_closure(self) -> Self {
        Self { other_clocks: self.timers, ..self }
    }

    #[must_use]
    pub const fn with(mut self, mut subtrees: &[Self]) -> Self {
        while let [subtree, later @ ..] = subtrees {
            self.commands |= subtree.commands;
            self.wind_downs |= subtree.wind_downs;
            self.notices |= subtree.notices;
            self.debounces |= subtree.debounces;
            self.spares += subtree.spares;
            self.timers |= subtree.timers;
            self.other_clocks |= subtree.other_clocks;
            self.futures |= subtree.futures;
            self.open_errors |= subtree.open_errors;
            self.unsteered |= subtree.unsteered;
            self.strays |= subtree.strays || subtree.is_a_pointer;
            subtrees = later;
        }
        self
    }
}

/// A tree's constants. They do not depend on its context.
pub trait Layout {
    /// For its spares, should something above suspend it.
    type Room: Room;

    const FACTS: Facts;
    const SHAPE: &'static Shape;
    /// The root's marks end here.
    const END: Mark;

    const SKIPS: &'static [usize] = Self::SHAPE.skips;
    const NODES: usize = Self::SHAPE.nodes();
}

/// The index of a node that comes after some subtrees.
#[inline]
pub const fn index<L: Layout>(row: usize, subtrees_before: usize) -> usize {
    index_of(row, subtrees_before, L::SKIPS)
}

/// The code of the tree `T`. It has no size. This is all that joins a tree to its subtrees.
pub trait Code<T>: Setting + Copy {
    type Layout: Layout;

    fn frame(self, tree: Pin<&mut T>) -> &mut Self::Frame;

    /// Not for a tree that has been cancelled, whose tick only carries that on.
    fn tick<E: Env<Self>>(self, tree: Pin<&mut T>, whole: &mut E::Whole, env: &mut E) -> Mark;

    /// The same for a subtree. It has no hint to inline it, so that all its uses can share it.
    fn tick_in_host<E: Env<Self>>(
        self,
        tree: Pin<&mut T>,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> Mark {
        self.tick(tree, whole, env)
    }

    /// Takes one step of a halt, and says whether the tree has stopped.
    fn stop<E: Env<Self>>(
        self,
        how: How,
        tree: Pin<&mut T>,
        whole: &mut E::Whole,
        env: &mut E,
    ) -> bool;

    /// Halts the subtrees that ran when they were embedded, and that no tick has reached.
    #[inline]
    #[allow(unused_variables)]
    fn halt_strays<E: Env<Self>>(self, tree: Pin<&mut T>, whole: &mut E::Whole, env: &mut E) {}

    fn notice<M: Mode>(self, notice: Notice, tree: Pin<&mut T>, pass: &mut Pass<M>);
}

pin_project! {
    /// A tree's storage: its frame, and what its nodes keep between runs. That of an anonymous tree
    /// also names its code.
    #[project = Parts]
    #[must_use = "a tree does nothing until it is ticked"]
    #[derive(Clone)]
    // The frame comes first, where a Cortex-M0 reaches it in one instruction.
    #[repr(C)]
    pub struct Root<F, N, K = ()> {
        pub frame: F,
        #[pin]
        pub nodes: N,
        code: PhantomData<fn() -> K>,
    }
}

impl<F, N, K> Root<F, N, K> {
    #[inline]
    pub const fn new(frame: F, nodes: N) -> Self {
        Self { frame, nodes, code: PhantomData }
    }

    #[inline]
    pub fn split(self: Pin<&mut Self>) -> (&mut F, Pin<&mut N>) {
        let Parts { frame, nodes, .. } = self.project();
        (frame, nodes)
    }
}

/// A frame that can be compared.
pub trait Live: Frame {
    type Slots: PartialEq + AsRef<[u64]>;

    /// The slots that decide the next tick, with zeros for the others.
    fn live(&self) -> Self::Slots;
    fn shared(&self) -> &Self::Own;
}

impl<F: Live<Own: PartialEq>, N: PartialEq> PartialEq for Root<F, N> {
    fn eq(&self, other: &Self) -> bool {
        self.frame.live() == other.frame.live()
            && (self.frame.shared(), &self.nodes) == (other.frame.shared(), &other.nodes)
    }
}

impl<F: Live<Own: Eq>, N: Eq> Eq for Root<F, N> {}

impl<F: Live<Own: Hash>, N: Hash> Hash for Root<F, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Proofs run in debug builds, where hashing bytes or making an iterator costs much more.
        let live = self.frame.live();
        let mut slots = live.as_ref();
        while let [slot, later @ ..] = slots {
            // Most are zero. What is left of the slice says which slot it is.
            if *slot != 0 {
                hasher.write_u64(*slot ^ (later.len() as u64) << 48);
            }
            slots = later;
        }
        (self.frame.shared(), &self.nodes).hash(hasher);
    }
}

impl<F: Frame, N, K> fmt::Debug for Root<F, N, K> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_tree("Tree", state(self.frame.mark()), formatter)
    }
}

/// # Errors
/// Those of the formatter.
pub fn debug_tree(name: &str, state: NodeState, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    formatter.debug_struct(name).field("state", &state).finish_non_exhaustive()
}

/// Whether any of some subtrees has a thing.
pub const fn any(mut facts: &[bool]) -> bool {
    while let [false, later @ ..] = facts {
        facts = later;
    }
    !facts.is_empty()
}
