use std::fmt::{self, Debug};
use std::hash::Hash;

use bt_core::__private::{Layout, Saves, outline_of};
use bt_core::Node;

use crate::machine::{Change, Inspector, Predicate, Subject, Transition, World, is_running};
use crate::plan::{Ending, Plan, Property, Request, Sort, When};
use crate::saves::{Saver, saver};
use crate::steering::Maker;
use crate::store::Store;
use crate::{Error, ErrorKind, Report, search};

/// A tree, the world around it, and the properties to prove of them.
///
/// Between two ticks any sequence of the [events](Self::event) may happen. The context's clock must
/// stand still: in its place, any running timer may end at any tick, and then stays ended.
///
/// Nodes are named by [label](bt_core::outline::NodeInfo::label). One that matches no node is an
/// error, and one that matches several means them all.
#[must_use = "nothing is checked until `check` is called"]
pub struct Checker<'a, T, C> {
    tree: T,
    context: C,
    request: Request,
    events: Vec<Change<'a, C>>,
    properties: Vec<Predicate<'a, C>>,
    makers: Vec<Maker<'a, C>>,
    saver: Option<Saver<'a, T, C>>,
    inspector: Option<Inspector<'a, T, C>>,
}

impl<'a, T, C> Checker<'a, T, C>
where
    T: Node<C> + Unpin + Clone + Eq + Hash,
    C: Clone + Eq + Hash + Debug,
{
    /// Starts from a named tree with `#[derive(Clone, PartialEq, Eq, Hash)]`, and a fake context.
    ///
    /// # Panics
    ///
    /// If the tree is running, since the checker could not tell which of its nodes are.
    #[track_caller]
    pub fn new(tree: T, context: C) -> Self {
        assert!(
            !is_running(&tree),
            "the checker cannot start from a running tree: halt it, or pass a new one"
        );
        let (events, properties, makers) = (Vec::new(), Vec::new(), Vec::new());
        let request = Request::default();
        Self { tree, context, request, events, properties, makers, saver: None, inspector: None }
    }

    /// Something that the world may do between two ticks, any number of times.
    pub fn event(mut self, name: impl Into<String>, change: impl Fn(&mut C) + 'a) -> Self {
        self.request.events.push(name.into());
        self.events.push(Box::new(change));
        self
    }

    /// Asked after each tick: whether the firmware saves a snapshot then, if it gets one.
    pub fn saves_when(mut self, saves: impl Fn(&C) -> bool + 'a) -> Self
    where
        T: Saves<C>,
    {
        self.saver = Some(saver(saves));
        self
    }

    /// An event that replaces the tree with the last one [saved](Self::saves_when), or else with a
    /// new one, and calls none of its clean-up. `reset` does to the fake what a reset does.
    ///
    /// It may also fall between a tick and that tick's save.
    pub fn restart(mut self, name: impl Into<String>, reset: impl Fn(&mut C) + 'a) -> Self {
        self.request.restarts.push(self.events.len());
        self.event(name, reset)
    }

    /// One way in which the future of this `Async` leaf can end. `end` does to the fake what the
    /// future would have done, and gives its output. A trace shows `name`.
    ///
    /// The future is never made. On each tick the leaf stays pending or ends with any of its
    /// outcomes, and its real `on_done`, `on_halted` and error route run. A future that is halted
    /// may have done its work, so a halt is explored with no effect and with that of each outcome.
    pub fn outcome<O: 'static>(
        mut self,
        label: impl Into<String>,
        name: impl Into<String>,
        end: impl Fn(&mut C) -> O + 'a,
    ) -> Self {
        self.request.endings.push(Ending::of::<O>(Sort::Outcome, label.into(), name.into()));
        self.makers.push(Maker::outcome(end));
        self
    }

    /// Runs none of this leaf's code. On each of its ticks the leaf may give any status that its
    /// kind can, and its `else` is reported.
    ///
    /// If a handler could get an `Err` from it, add [`error`](Self::error) or
    /// [`no_error`](Self::no_error).
    pub fn any_result(mut self, label: impl Into<String>) -> Self {
        self.request.stand_ins.push(label.into());
        self
    }

    /// An error with which this [`any_result`](Self::any_result) leaf may fail on any tick. It has
    /// the type of the nearest `OnError` in the leaf's own tree, or else that tree's `else` type.
    /// A trace shows `name`.
    pub fn error<E: 'static>(
        mut self,
        label: impl Into<String>,
        name: impl Into<String>,
        make: impl Fn() -> E + 'a,
    ) -> Self {
        self.request.endings.push(Ending::of::<E>(Sort::Error, label.into(), name.into()));
        self.makers.push(Maker::error(make));
        self
    }

    /// Assumes that this [`any_result`](Self::any_result) leaf never gives an `Err`.
    pub fn no_error(mut self, label: impl Into<String>) -> Self {
        self.request.errorless.push(label.into());
        self
    }

    /// Assumes that no property depends on a time that this node keeps by itself: one for which it
    /// asks with [`NextTick::In`](bt_core::NextTick::In), or one for which a tree that it ticks waits.
    /// Such a time never comes, so without this it is an error.
    ///
    /// It also takes the name of an event that ticks another tree.
    pub fn time_does_not_matter(mut self, label: impl Into<String>) -> Self {
        self.request.timeless.push(label.into());
        self
    }

    /// Must hold after every tick. It may be false after an event, until the tree has had its tick.
    pub fn always(self, name: impl Into<String>, holds: impl Fn(&C) -> bool + 'a) -> Self {
        self.property(name.into(), When::AfterTick, Box::new(holds))
    }

    /// Must hold after a [`halt`](bt_core::Tree::halt) in any state, also one in which nothing runs.
    pub fn after_halt(self, name: impl Into<String>, holds: impl Fn(&C) -> bool + 'a) -> Self {
        self.property(name.into(), When::AfterHalt, Box::new(holds))
    }

    /// Must hold whenever the tree has become idle after a [`cancel`](bt_core::Tree::cancel) in any state.
    ///
    /// Events go on between the ticks of the wind-downs, and `always`, `never_together` and
    /// `after_halt` must hold there too. A wind-down that nothing can end is an error.
    pub fn after_cancel(self, name: impl Into<String>, holds: impl Fn(&C) -> bool + 'a) -> Self {
        self.property(name.into(), When::AfterCancel, Box::new(holds))
    }

    /// No tick may leave a node with the one label running beside another node with the other.
    ///
    /// A node runs from its start until it finishes or its halt is over, wind-downs included. One
    /// that is suspended, or finishes on its starting tick, is not left running.
    pub fn never_together(mut self, first: impl Into<String>, second: impl Into<String>) -> Self {
        self.request.exclusions.push([first.into(), second.into()]);
        self
    }

    /// From every state, some events, ticks and timing must lead to a tick after which this holds.
    /// So nothing latches.
    pub fn can_always_reach(
        self,
        name: impl Into<String>,
        holds: impl Fn(&C) -> bool + 'a,
    ) -> Self {
        self.property(name.into(), When::WithinReach, Box::new(holds))
    }

    /// Gives up, with an error, on finding more states than this. The default is two million.
    ///
    /// The search also gives up when it has taken about 1 GiB for each two million of the limit.
    pub fn max_states(mut self, limit: usize) -> Self {
        self.request.max_states = Some(limit);
        self
    }

    /// Gives up, with an error, after more transitions than this.
    ///
    /// The default is 100 million for each two million of [`max_states`](Self::max_states), of which
    /// one tick from one state may make 65,536.
    pub fn max_transitions(mut self, limit: u64) -> Self {
        self.request.max_transitions = Some(limit);
        self
    }

    /// Visits every state. A search that takes long writes its progress to standard error.
    ///
    /// # Errors
    ///
    /// If a property does not hold or some code panics, with a trace. No trace has fewer steps, and
    /// none as short ends fewer timers. `can_always_reach` is judged last, once all else holds.
    ///
    /// Also if a label is wrong, the search passes a limit, or the check cannot cover something that
    /// the tree does. The error then names the way out.
    pub fn check(self) -> Result<Report, Error> {
        let Self { tree, context, request, events, properties, makers, saver, inspector } = self;
        if T::Layout::FACTS.unsteered {
            let message = "the tree or one of its subtrees does not derive `Hash`, so the checker \
                cannot steer it: put `#[derive(Hash)]` inside each `bt!`, in place of an `impl`";
            return Err(Error::new(ErrorKind::Uncovered, message.into()));
        }
        let plan = Plan::new(request, outline_of(&tree))?;
        let world = World { contexts: Store::starting_with(context), events, properties };
        let trees = Store::starting_with(tree);
        search::run(&plan, &mut Subject { trees, world, makers, saver, inspector })
    }

    /// Shows `inspector` every tick and halt. If it panics, the error has the trace.
    #[doc(hidden)]
    pub fn __inspect(mut self, inspector: impl FnMut(Transition<'_, T, C>) + 'a) -> Self {
        self.request.is_inspected = true;
        self.inspector = Some(Box::new(inspector));
        self
    }

    /// Also cancels the tree in every state, and searches on after that and after each halt.
    #[doc(hidden)]
    pub fn __go_on_after_stops(mut self) -> Self {
        self.request.goes_on_after_stops = true;
        self
    }

    fn property(mut self, name: String, when: When, holds: Predicate<'a, C>) -> Self {
        self.request.properties.push(Property { name, when });
        self.properties.push(holds);
        self
    }
}

impl<T, C: Debug> Debug for Checker<'_, T, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Checker")
            .field("context", &self.context)
            .field("events", &self.request.events)
            .finish_non_exhaustive()
    }
}
