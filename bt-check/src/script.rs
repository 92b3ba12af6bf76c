//! Answers what a tick asks of the checker, and writes down what the tick did.

use std::any::{Any, TypeId};

use bt_core::__private::{Call as Callback, InnerWaits};
use bt_core::outline::{Kind, NodeInfo};
use bt_core::{Event, NodeId, Status};

use crate::choices::Choices;
use crate::gap::Gap;
use crate::plan::{Part, Plan, Role};

#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Event(NodeId, Event),
    TimerEnded(NodeId),
    Called(NodeId, Callback),
    /// The leaf whose event comes next has got this outcome or error.
    Ending(usize),
}

/// A piece of the user's code: a leaf's own, or a node's callback.
#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub(crate) node: NodeId,
    pub(crate) callback: Option<Callback>,
}

pub(crate) struct Script<'a> {
    plan: &'a Plan,
    parts: &'a [Part],
    pub(crate) choices: Choices,
    pub(crate) log: Vec<Entry>,
    logs_all: bool,
    pub(crate) timers_ended: u32,
    pub(crate) has_ended_future: bool,
    /// Ticks and halts of leaves, in this run.
    pub(crate) leaf_calls: usize,
    /// The code that is running, to blame for a panic or for the tick of another tree.
    pub(crate) busy: Option<Code>,
    pub(crate) gap: Option<Gap>,
    pub(crate) inner_waits: InnerWaits,
    /// Whether to look for ticks of other trees after each piece of code, which is slow.
    pub(crate) looks_for_inner_trees: bool,
    /// By node, over all runs.
    pub(crate) ever_started: Box<[bool]>,
    ever_played: Box<[bool]>,
    /// By root or `SubTree`, over all runs.
    clock_readings: Box<[Option<u32>]>,
}

impl<'a> Script<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Self {
        let nodes = plan.nodes.len();
        Self {
            plan,
            parts: &plan.parts,
            choices: Choices::new(nodes),
            log: Vec::new(),
            logs_all: plan.request.is_inspected,
            timers_ended: 0,
            has_ended_future: false,
            leaf_calls: 0,
            busy: None,
            gap: None,
            inner_waits: InnerWaits::watch(),
            looks_for_inner_trees: false,
            ever_started: vec![false; nodes].into(),
            ever_played: vec![false; nodes].into(),
            clock_readings: vec![None; nodes].into(),
        }
    }

    /// Forgets the last run, but not its answers.
    pub(crate) fn rewind(&mut self) {
        self.choices.rewind();
        self.log.clear();
        self.busy = None;
        (self.timers_ended, self.has_ended_future, self.leaf_calls) = (0, false, 0);
    }

    /// The events in the log.
    pub(crate) fn events(&self) -> Vec<(NodeId, Event)> {
        let event = |entry: &Entry| match *entry {
            Entry::Event(node, event) => Some((node, event)),
            _ => None,
        };
        self.log.iter().filter_map(event).collect()
    }

    pub(crate) fn hear(&mut self, node: NodeId, event: Event) {
        let index = node.index();
        if self.looks_for_inner_trees {
            // A node that is only starting has run no code yet.
            let parent = self.plan.nodes[index].parent().filter(|_| event == Event::Started);
            self.look_for_inner_tree(parent.unwrap_or(node));
        }
        self.busy = None;
        let is_leaf = !matches!(self.parts[index].role, Role::Inner);
        match event {
            Event::Started => self.ever_started[index] = true,
            Event::Returned(_) | Event::Halted if is_leaf => self.leaf_calls += 1,
            // Most events are of this kind, and say nothing new.
            Event::Returned(Status::Running) if index != 0 && !self.logs_all => return,
            _ => {}
        }
        self.log.push(Entry::Event(node, event));
    }

    pub(crate) fn replaces(&self, leaf: NodeId) -> bool {
        matches!(self.parts[leaf.index()].role, Role::StandIn(_))
    }

    pub(crate) fn takes_turn(&mut self, node: NodeId) -> bool {
        if self.looks_for_inner_trees {
            self.look_for_inner_tree(node);
        }
        let is_replaced = self.replaces(node);
        // An `enter` has been announced by name.
        if !is_replaced && !matches!(self.busy, Some(Code { callback: Some(Callback::Enter), .. }))
        {
            self.busy = Some(Code { node, callback: None });
        }
        is_replaced
    }

    pub(crate) fn calls(&mut self, node: NodeId, callback: Callback) {
        if self.looks_for_inner_trees {
            self.look_for_inner_tree(node);
        }
        self.busy = Some(Code { node, callback: Some(callback) });
        self.log.push(Entry::Called(node, callback));
    }

    /// Blames a tick of another tree on the code that has just run. The user's inner nodes run
    /// theirs unannounced, so failing that it is the one nearest above where the tick now is.
    pub(crate) fn look_for_inner_tree(&mut self, place: NodeId) {
        if !self.inner_waits.take() {
            return;
        }
        let mut lineage = self.plan.lineage(place);
        let users = lineage.find(|node| matches!(node.kind(), Kind::Control | Kind::Decorator));
        let node = self.busy.map_or(users.map_or(place, NodeInfo::id), |code| code.node);
        if !self.parts[node.index()].is_timeless {
            self.refuse(Gap::InnerTree(node));
        }
    }

    pub(crate) fn stand_in(&mut self, leaf: NodeId) -> Status {
        let Role::StandIn(statuses) = self.parts[leaf.index()].role else {
            unreachable!("only a leaf that is replaced has a stand-in");
        };
        statuses[self.choices.choose(leaf, statuses.len())]
    }

    /// The number of the error that a stand-in gives, if any, to put in `place`.
    pub(crate) fn error(
        &mut self,
        leaf: NodeId,
        place: Option<&dyn Any>,
        type_name: &'static str,
    ) -> Option<usize> {
        let part = &self.parts[leaf.index()];
        match place {
            _ if part.is_errorless => {}
            None => self.refuse(Gap::GenericErrors(leaf, type_name)),
            Some(_) if part.endings.is_empty() => self.refuse(Gap::UnknownErrors(leaf, type_name)),
            Some(place) => return self.ending_of_type(leaf, place.type_id(), type_name),
        }
        None
    }

    /// The number of the outcome with which a future ends, if any, to put in `place`.
    pub(crate) fn outcome(
        &mut self,
        leaf: NodeId,
        place: &dyn Any,
        type_name: &'static str,
    ) -> Option<usize> {
        self.ever_played[leaf.index()] = true;
        if self.parts[leaf.index()].endings.is_empty() {
            self.refuse(Gap::UnknownOutcomes(leaf, type_name));
        }
        let outcome = self.ending_of_type(leaf, place.type_id(), type_name);
        self.has_ended_future |= outcome.is_some();
        outcome
    }

    /// A leaf that has started without asking for its outcomes.
    pub(crate) fn unplayed(&self) -> Option<NodeId> {
        self.plan.nodes.iter().map(|node| node.id()).find(|node| {
            let (part, index) = (&self.parts[node.index()], node.index());
            let has_outcomes = matches!(part.role, Role::Leaf) && !part.endings.is_empty();
            has_outcomes && self.ever_started[index] && !self.ever_played[index]
        })
    }

    fn ending_of_type(&mut self, leaf: NodeId, place: TypeId, name: &'static str) -> Option<usize> {
        let endings = &self.parts[leaf.index()].endings;
        if let Some(&misfit) =
            endings.iter().find(|&&at| self.plan.request.endings[at].place != place)
        {
            self.refuse(Gap::WrongType(leaf, misfit, name));
            return None;
        }
        self.ending(leaf)
    }

    /// None of the leaf's endings, or any one.
    pub(crate) fn ending(&mut self, leaf: NodeId) -> Option<usize> {
        let endings = &self.parts[leaf.index()].endings;
        let ending = endings[self.choices.choose(leaf, endings.len() + 1).checked_sub(1)?];
        self.log.push(Entry::Ending(ending));
        Some(ending)
    }

    pub(crate) fn reads_clock(&mut self, node: NodeId, now: u32) {
        match &mut self.clock_readings[self.parts[node.index()].tree.index()] {
            &mut Some(first) if first != now => self.refuse(Gap::MovingClock(node, [first, now])),
            reading => *reading = Some(now),
        }
    }

    pub(crate) fn ends_timer(&mut self, node: NodeId) -> bool {
        let ends = self.choices.choose(node, 2) == 1;
        if ends {
            self.log.push(Entry::TimerEnded(node));
            self.timers_ended += 1;
        }
        ends
    }

    pub(crate) fn asks_for_time(&mut self, node: NodeId) {
        if !self.parts[node.index()].is_timeless {
            self.refuse(Gap::OwnTimer(node));
        }
    }

    /// The tick goes on, but the search ends after it.
    pub(crate) fn refuse(&mut self, gap: Gap) {
        self.gap.get_or_insert(gap);
    }
}
