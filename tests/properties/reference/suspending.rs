//! `Suspend`, the stops that it makes, and what a stopped node does when a tick reaches it.

use bt_core::Event;
use bt_core::Status::{self, Failure, Running, Success};

use super::Rule;
use super::node::{Held, Node, Phase, Timer};
use super::pass::Pass;
use crate::script::{Fault, probe, read};
use crate::wild::Wild;

impl<'a> Pass<'a> {
    pub fn suspend(&self, node: &'a Node) -> Status {
        let (work, meanwhile) = (&node.children[0], node.children.get(1));
        let suspends = match self.read_while(node) {
            Ok(reading) => reading,
            Err(fault) => return Self::fail_with(node, fault),
        };
        if suspends {
            self.begin_stop(work);
        } else if let Some(meanwhile) = meanwhile {
            self.begin_halt(meanwhile);
            meanwhile.outcome.set(None);
        }
        let has_stopped = self.carry_on(&node.children);
        if suspends {
            work.visit_outside_wind_downs(&Node::restart_held_time_that_counts);
        }
        if !has_stopped {
            return Running;
        }
        if !suspends {
            return self.tick(work);
        }
        let Some(meanwhile) = meanwhile.filter(|child| child.outcome.get().is_none()) else {
            return Running;
        };
        match self.tick(meanwhile) {
            Success => {
                meanwhile.outcome.set(Some(Success));
                self.yields()
            }
            status => status,
        }
    }

    fn read_while(&self, node: &Node) -> Result<bool, Fault> {
        node.use_local();
        match node.text.argument("while") {
            Some("|w|w.mode==1") => Ok(self.world.mode == 1),
            _ if node.text.mentions("read(") => read(node.text.number()),
            _ => Ok(probe(node.text.number())),
        }
    }

    /// Does what [`Self::begin_halt`] does, but the nodes keep their places.
    fn begin_stop(&self, node: &Node) {
        match node.phase.get() {
            Phase::Running => node.stopped_at.set(self.world.millis),
            _ if node.is_restored() => Self::enter_for_a_wind_down(node),
            _ => return,
        }
        if !node.keeps_its_place() {
            self.report(node, Event::Halting);
        }
        self.enter_phase(node, Phase::Stopping);
        for (index, child) in node.before_wind_down().iter().enumerate() {
            let is_set_up = node.kind() == "Using" && index == 0;
            if is_set_up { self.begin_halt(child) } else { self.begin_stop(child) }
        }
        if !node.owes_wind_down() && !node.has_unsettled_child() {
            self.end_stop(node);
        }
    }

    pub fn end_stop(&self, node: &Node) {
        if node.is_users_own() && node.verdict.get().is_none() {
            Wild(node.text.number()).suspended();
        }
        Self::clean_up(node);
        self.enter_phase(node, Phase::Suspended);
        self.report(node, if node.keeps_its_place() { Event::Suspended } else { Event::Halted });
    }

    pub fn resume(&self, node: &Node) {
        self.report(node, if node.keeps_its_place() { Event::Resumed } else { Event::Started });
        self.enter_phase(node, Phase::Running);
        let stood = self.world.millis.wrapping_sub(node.stopped_at.get());
        let shifted = |timer: Timer| Timer { since: timer.since.wrapping_add(stood), ..timer };
        node.timer.set(node.timer.get().map(shifted));
        if node.verdict.get().is_some() {
            return;
        }
        if self.follows(Rule::ResumingOwesAgain) {
            node.has_cleaned_up.set(false);
        }
        if node.is_users_own() {
            Wild(node.text.number()).resumed();
        } else if node.kind() == "Using" {
            node.place.set(0);
        }
    }

    pub fn using(&self, node: &'a Node) -> Status {
        let [set_up, work, _] = &node.children[..] else { panic!("`Using` has three children") };
        if node.place.get() == 0 {
            // It was running when the tree was saved.
            if (set_up.is_restored() || set_up.is_unsettled()) && !self.halt([set_up]) {
                return Running;
            }
            match self.tick(set_up) {
                Running => return Running,
                Failure => work.outcome.set(Some(Failure)),
                Success => {}
            }
            node.place.set(1);
        }
        if work.outcome.get().is_some() && !self.halt([work]) {
            return Running;
        }
        self.finally(node)
    }
}

impl Node {
    /// Whether a stop suspends it. Any other leaf is halted, and later starts again.
    pub fn keeps_its_place(&self) -> bool {
        !self.children.is_empty() || self.kind() == "Sleep"
    }

    pub fn is_a_stopped_leaf(&self) -> bool {
        self.is(Phase::Suspended) && self.has_cleaned_up.get() && !self.keeps_its_place()
    }

    pub fn restart_held_time_that_counts(&self) {
        self.held.set(self.held.get().filter(|held| matches!(held, Held::LongEnough)));
    }
}
