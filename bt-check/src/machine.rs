//! The user's tree, context and closures behind numbers, so that the search is compiled only once.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::mem::needs_drop;

use bt_core::__private::{cancel_with, halt_with, state, tick_with};
use bt_core::{Event, NextTick, Node, NodeId, NodeState};

use crate::saves::Saver;
use crate::script::Script;
use crate::steering::{Maker, Steering};
use crate::store::{Id, Store};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) tree: Id,
    pub(crate) context: Id,
    /// What has been saved.
    pub(crate) storage: Id,
    /// Whether the tree is winding down after a `cancel`.
    pub(crate) is_cancelled: bool,
}

/// One word is quicker than three. Few states differ only in `is_cancelled`.
impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (tree, context) = (u64::from(self.tree), u64::from(self.context));
        hasher.write_u64((tree << 32 | context) ^ u64::from(self.storage).reverse_bits());
    }
}

impl State {
    pub(crate) const FIRST: Self = Self { tree: 0, context: 0, storage: 0, is_cancelled: false };
}

/// Something that the firmware does to its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the method of `Tree`")]
pub enum Call {
    Tick,
    Halt,
    Cancel,
}

/// One tick, halt or cancellation that the search made.
pub struct Transition<'a, T, C> {
    /// Which of those it is.
    pub call: Call,
    /// The tree and the context before it.
    pub from: (&'a T, &'a C),
    /// Those after it.
    pub to: (&'a T, &'a C),
    /// The nodes that ran before it.
    pub running: &'a [NodeId],
    /// What it did.
    pub events: &'a [(NodeId, Event)],
}

/// A named tree with futures is no `Tree`, so it has no `state`.
pub(crate) fn is_running<C>(tree: &impl Node<C>) -> bool {
    state(tree.__mark()) == NodeState::Running
}

pub(crate) trait Machine {
    /// Gives the state after the call, and whether it asked for a tick at once.
    fn call(&mut self, call: Call, from: State, script: &mut Script<'_>) -> (State, bool);
    fn inspect(&mut self, call: Call, states: [State; 2], running: &[NodeId], script: &Script<'_>);
    /// The tree that a restart would make, if the firmware saves in this state.
    fn save(&mut self, state: State) -> Option<Id>;
    fn has_changed(&self, tree: Id) -> bool;
    /// Whether a tree or a context may be larger than its type.
    fn owns_heap(&self) -> bool;
    fn tree_bytes(&self) -> usize;
    fn contexts(&mut self) -> &mut dyn Contexts;
}

pub(crate) trait Contexts {
    fn after_event(&mut self, event: usize, context: Id) -> Id;
    fn holds(&self, property: usize, context: Id) -> bool;
    fn describe(&self, context: Id) -> String;
    fn has_changed(&self, context: Id) -> bool;
    fn count(&self) -> usize;
    fn bytes(&self) -> usize;
}

pub(crate) type Change<'a, C> = Box<dyn Fn(&mut C) + 'a>;
pub(crate) type Predicate<'a, C> = Box<dyn Fn(&C) -> bool + 'a>;
pub(crate) type Inspector<'a, T, C> = Box<dyn FnMut(Transition<'_, T, C>) + 'a>;

pub(crate) struct Subject<'a, T, C> {
    pub(crate) trees: Store<T>,
    pub(crate) world: World<'a, C>,
    pub(crate) makers: Vec<Maker<'a, C>>,
    pub(crate) saver: Option<Saver<'a, T, C>>,
    pub(crate) inspector: Option<Inspector<'a, T, C>>,
}

pub(crate) struct World<'a, C> {
    pub(crate) contexts: Store<C>,
    pub(crate) events: Vec<Change<'a, C>>,
    pub(crate) properties: Vec<Predicate<'a, C>>,
}

impl<T, C> Machine for Subject<'_, T, C>
where
    T: Node<C> + Unpin + Clone + Eq + Hash,
    C: Clone + Eq + Hash + Debug,
{
    fn call(&mut self, call: Call, from: State, script: &mut Script<'_>) -> (State, bool) {
        let mut tree = self.trees[from.tree].clone();
        let mut context = self.world.contexts[from.context].clone();
        let mut next = NextTick::OnEvent;
        let steering = &mut Steering { script, makers: &self.makers };
        match call {
            Call::Tick => (_, next) = tick_with(&mut tree, &mut context, steering),
            Call::Halt => halt_with(&mut tree, &mut context, steering),
            Call::Cancel => cancel_with(&mut tree, &mut context, steering),
        }
        let is_cancelled = (from.is_cancelled || matches!(call, Call::Cancel)) && is_running(&tree);
        let (tree, context) =
            (self.trees.intern(&tree), self.world.contexts.intern_near(&context, from.context));
        let to = State { tree, context, is_cancelled, ..from };
        (to, next == NextTick::Now)
    }

    fn inspect(&mut self, call: Call, states: [State; 2], running: &[NodeId], script: &Script<'_>) {
        if let Some(inspector) = &mut self.inspector {
            let [from, to] = states;
            inspector(Transition {
                call,
                from: (&self.trees[from.tree], &self.world.contexts[from.context]),
                to: (&self.trees[to.tree], &self.world.contexts[to.context]),
                running,
                events: &script.events(),
            });
        }
    }

    fn save(&mut self, state: State) -> Option<Id> {
        let (new, context) = (&self.trees[State::FIRST.tree], &self.world.contexts[state.context]);
        let restored = self.saver.as_ref()?(new, &self.trees[state.tree], context)?;
        Some(self.trees.intern(&restored))
    }

    fn has_changed(&self, tree: Id) -> bool {
        self.trees.has_changed(tree)
    }

    fn owns_heap(&self) -> bool {
        needs_drop::<(T, C)>()
    }

    fn tree_bytes(&self) -> usize {
        self.trees.bytes()
    }

    fn contexts(&mut self) -> &mut dyn Contexts {
        &mut self.world
    }
}

impl<C: Clone + Eq + Hash + Debug> Contexts for World<'_, C> {
    fn after_event(&mut self, event: usize, context: Id) -> Id {
        let mut context = self.contexts[context].clone();
        self.events[event](&mut context);
        self.contexts.intern(&context)
    }

    fn holds(&self, property: usize, context: Id) -> bool {
        self.properties[property](&self.contexts[context])
    }

    fn describe(&self, context: Id) -> String {
        format!("{:?}", self.contexts[context])
    }

    fn has_changed(&self, context: Id) -> bool {
        self.contexts.has_changed(context)
    }

    fn count(&self) -> usize {
        self.contexts.len()
    }

    fn bytes(&self) -> usize {
        self.contexts.bytes()
    }
}
