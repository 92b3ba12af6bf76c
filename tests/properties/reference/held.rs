//! `held`, and which ticks start its time over.
//!
//! Each time a node is ticked, it ticks, excuses or passes over each child. A `held` keeps its time
//! through a tick that reached it, or in which no tick of a node above passed over it.

use bt_core::NextTick;
use bt_core::Status::{self, Running};

use super::Rule;
use super::node::{Held, Neglect, Node, Phase};
use super::pass::{Deed, Pass};

impl Pass<'_> {
    /// Whether the reading is true, and has been for as long as the node asks.
    pub fn has_held(&self, node: &Node, reading: bool) -> bool {
        let Some(duration) = node.text.argument("held") else { return reading };
        if !reading {
            // If it took a flag, the next reading is true again and nothing else would ask for it.
            if node.held.take().is_some() {
                self.ask_by(Rule::HeldStartsOver, NextTick::Now);
            }
            return false;
        }
        let begun = || {
            // Even a time of zero ends.
            self.ask_in(self.millis(duration));
            Held::Counting(self.timer_of(self.millis(duration)))
        };
        let held = match node.held.get().unwrap_or_else(begun) {
            Held::Counting(timer) if !self.has_run_out(timer) => Held::Counting(timer),
            _ => Held::LongEnough,
        };
        node.held.set(Some(held));
        matches!(held, Held::LongEnough)
    }

    /// Notes how one tick of `node` treated each child that it did not tick. That tick began after
    /// `earlier` deeds, and the node's own rule gave `status`.
    pub fn note_neglect(&self, node: &Node, earlier: usize, status: Status) {
        if node.waited.take() {
            return;
        }
        let deeds = &self.deeds.borrow()[earlier..];
        let did = |deed| deeds.iter().any(|&(id, done)| done == deed && node.is_above(id));
        let only_waits = did(Deed::Waited) && !did(Deed::Worked);
        let is_ticked = |child: &Node| deeds.contains(&(child.id, Deed::Ticked));
        let resumed = node.children.iter().position(is_ticked).unwrap_or(0);
        let rests_at = (status == Running).then(|| node.place.get());

        for (index, child) in node.children.iter().enumerate().filter(|(_, c)| !is_ticked(c)) {
            if child.is(Phase::Suspended) || child.is(Phase::Stopping) {
                continue;
            }
            let (is_before, is_after) = (index < resumed, rests_at.is_some_and(|at| index > at));
            let is_excused = match node.kind() {
                "Delay" | "Repeat" | "Retry" => status == Running,
                _ if !only_waits => false,
                "Sequence" | "Fallback" | "AsyncSequence" | "AsyncFallback"
                | "SequenceWithMemory" | "TryCatch" | "Finally" | "Using" => is_before || is_after,
                "ReactiveSequence" | "ReactiveFallback" => is_after,
                "Parallel" | "ParallelAll" => child.outcome.get().is_some(),
                "IfThenElse" => index == 0 || rests_at == Some(0),
                "WhileDoElse" => rests_at == Some(0),
                _ => false,
            };
            let is_excused = is_excused && self.follows(Rule::WaitsExcuse);
            let neglect = if is_excused { Neglect::ForAWait } else { Neglect::PassedOver };
            child.neglect.set(child.neglect.get().max(neglect));
        }
    }
}

impl Node {
    /// Ends a tick. `above` is the worst that the nodes above have done to this branch.
    pub fn restart_neglected_held_times(&self, above: Neglect) {
        // In a wind-down that was carried on, only its own nodes decide.
        let neglect =
            if self.carried_on.get() { Neglect::None } else { above.max(self.neglect.get()) };
        // A `WaitUntil` is to wait anew in each run of a loop.
        let borne = if self.kind() == "WaitUntil" { Neglect::None } else { Neglect::ForAWait };
        if !self.ticked.get() && neglect > borne {
            self.held.set(None);
        }
        self.children.iter().for_each(|child| child.restart_neglected_held_times(neglect));
    }

    pub fn restart_held_times_outside_wind_downs(&self) {
        self.visit_outside_wind_downs(&|node| node.held.set(None));
    }

    pub fn visit_outside_wind_downs(&self, visitor: &impl Fn(&Self)) {
        visitor(self);
        let winds_down = self.wind_down().is_some_and(|child| child.is(Phase::Running));
        let outside = if winds_down { self.before_wind_down() } else { &self.children };
        for child in outside { child.visit_outside_wind_downs(visitor); }
    }
}
