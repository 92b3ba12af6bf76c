//! stackbt is a kit of static nodes, with the rules left to the user.
//!
//! It has no halts, its serial node moves on by one child a tick, and it checks a guard after the
//! child. Its parallel node allocates on every tick, so it is given a hand-written one.

use std::marker::PhantomData;

use bt_core::Status;
use stackbt_behavior_tree::behavior_tree_node::{BehaviorTreeNode, NodeResult};
use stackbt_behavior_tree::control_wrappers::{GuardedNode, NodeGuard};
use stackbt_behavior_tree::serial_node::{
    EnumNode, Enumerable, NontermDecision, SerialBranchNode, SerialDecider, TermDecision,
};

use crate::Machine;
use crate::world::{World, act, check};

/// A node that runs, or ends with whether it succeeded.
pub trait Node:
    BehaviorTreeNode<Input = World, Nonterminal = (), Terminal = bool> + Default
{
}

impl<N: BehaviorTreeNode<Input = World, Nonterminal = (), Terminal = bool> + Default> Node for N {}

pub fn machine<N: Node>() -> impl Machine {
    Runner(N::default())
}

struct Runner<N>(N);

impl<N: Node> Machine for Runner<N> {
    fn tick(&mut self, world: &mut World) -> Status {
        match std::mem::take(&mut self.0).step(world) {
            NodeResult::Nonterminal((), next) => {
                self.0 = next;
                Status::Running
            }
            NodeResult::Terminal(true) => Status::Success,
            NodeResult::Terminal(false) => Status::Failure,
        }
    }

    fn halt(&mut self, _: &mut World) {
        self.0 = N::default();
    }
}

/// Implements `BehaviorTreeNode` with the types of a [`Node`].
macro_rules! node {
    ([$($generics:tt)*] $type:ty, |$this:ident, $world:ident| $step:expr) => {
        impl<$($generics)*> stackbt_behavior_tree::behavior_tree_node::BehaviorTreeNode for $type {
            type Input = World;
            type Nonterminal = ();
            type Terminal = bool;

            #[inline]
            fn step($this, $world: &World) -> $crate::peers::stackbt::Stepped<Self> {
                $step
            }
        }
    };
}
pub(super) use node;

pub type Stepped<N> = NodeResult<(), bool, N>;

#[inline]
pub fn rewrap<R, T, N, M>(
    result: NodeResult<R, T, N>,
    succeeded: impl FnOnce(T) -> bool,
    wrap: impl FnOnce(N) -> M,
) -> Stepped<M> {
    match result {
        NodeResult::Nonterminal(_, next) => NodeResult::Nonterminal((), wrap(next)),
        NodeResult::Terminal(end) => NodeResult::Terminal(succeeded(end)),
    }
}

#[derive(Default)]
pub struct Act<const SLOT: usize, const ID: usize>;

node!([const SLOT: usize, const ID: usize] Act<SLOT, ID>, |self, world| {
    match act::<SLOT, ID>(world) {
        Status::Running => NodeResult::Nonterminal((), self),
        status => NodeResult::Terminal(status == Status::Success),
    }
});

pub struct Check<const SLOT: usize, const ID: usize>;

impl<const SLOT: usize, const ID: usize> NodeGuard for Check<SLOT, ID> {
    type Input = World;
    type Nonterminal = ();

    #[inline]
    fn test(world: &World, (): &()) -> bool {
        check::<SLOT, ID>(world)
    }
}

pub trait Guard: NodeGuard<Input = World, Nonterminal = ()> {}

impl<const SLOT: usize, const ID: usize> Guard for Check<SLOT, ID> {}

pub struct ReactiveSequence<G: Guard, N: Node>(GuardedNode<N, G>);

impl<G: Guard, N: Node> Default for ReactiveSequence<G, N> {
    fn default() -> Self {
        Self(GuardedNode::default())
    }
}

node!([G: Guard, N: Node] ReactiveSequence<G, N>, |self, world| {
    rewrap(self.0.step(world), |end| matches!(end, Ok(true)), Self)
});

/// Each side is `None` once it has succeeded.
pub struct Parallel<L, R>(Option<L>, Option<R>);

impl<L: Node, R: Node> Default for Parallel<L, R> {
    fn default() -> Self {
        Self(Some(L::default()), Some(R::default()))
    }
}

node!([L: Node, R: Node] Parallel<L, R>, |self, world| {
    match step_side(self.0, world).and_then(|left| Ok((left, step_side(self.1, world)?))) {
        Err(()) => NodeResult::Terminal(false),
        Ok((None, None)) => NodeResult::Terminal(true),
        Ok((left, right)) => NodeResult::Nonterminal((), Self(left, right)),
    }
});

#[inline]
fn step_side<N: Node>(side: Option<N>, world: &World) -> Result<Option<N>, ()> {
    match side.map(|node| node.step(world)) {
        Some(NodeResult::Nonterminal((), next)) => Ok(Some(next)),
        Some(NodeResult::Terminal(false)) => Err(()),
        _ => Ok(None),
    }
}

pub trait Steps: EnumNode<Input = World, Nonterminal = (), Terminal = bool> {}

pub struct Sequence<E: Steps>(SerialBranchNode<E, UntilFailure<E::Discriminant>, bool>);

impl<E: Steps> Default for Sequence<E> {
    fn default() -> Self {
        Self(SerialBranchNode::default())
    }
}

node!([E: Steps] Sequence<E>, |self, world| rewrap(self.0.step(world), |end| end, Self));

pub struct UntilFailure<I>(PhantomData<I>);

impl<I: Enumerable> SerialDecider for UntilFailure<I> {
    type Enum = I;
    type Input = World;
    type Nonterm = ();
    type Term = bool;
    type Exit = bool;

    #[inline]
    fn on_nonterminal(_: &World, _: I, (): ()) -> NontermDecision<I, (), bool> {
        NontermDecision::Step(())
    }

    #[inline]
    fn on_terminal(_: &World, index: I, succeeded: bool) -> TermDecision<I, bool, bool> {
        match index.successor() {
            Some(next) if succeeded => TermDecision::Trans(next, true),
            _ => TermDecision::Exit(succeeded),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Index<const LEN: usize>(pub u8);

impl<const LEN: usize> Enumerable for Index<LEN> {
    #[inline]
    fn zero() -> Self {
        Self(0)
    }

    #[inline]
    fn successor(self) -> Option<Self> {
        (usize::from(self.0) + 1 < LEN).then(|| Self(self.0 + 1))
    }
}

/// The enum of a sequence's children, which stackbt leaves to the user.
macro_rules! steps {
    ($name:ident: $($index:literal $variant:ident($child:ty)),*) => {
        pub enum $name {
            $($variant($child)),*
        }

        impl $crate::peers::stackbt::Steps for $name {}

        $crate::peers::stackbt::node!([] $name, |self, world| match self {$(
            Self::$variant(child) => {
                $crate::peers::stackbt::rewrap(child.step(world), |end| end, Self::$variant)
            }
        )*});

        impl stackbt_behavior_tree::serial_node::EnumNode for $name {
            type Discriminant = $crate::peers::stackbt::Index<{ [$($index),*].len() }>;

            #[inline]
            fn new(index: Self::Discriminant) -> Self {
                match index.0 {
                    $($index => Self::$variant(<$child>::default()),)*
                    _ => unreachable!(),
                }
            }

            #[inline]
            fn discriminant(&self) -> Self::Discriminant {
                $crate::peers::stackbt::Index(match self { $(Self::$variant(_) => $index),* })
            }
        }
    };
}
pub(super) use steps;
