//! What can be reached from where. It is judged on the edges, once all states are known.

use std::ops::Range;

use super::Search;
use crate::Error;
use crate::stepper::Flaw;
use crate::store::{Id, id_after};

impl Search<'_> {
    /// From every state, some way must lead through a tick after which the goal holds.
    pub(super) fn check_goal(&mut self, goal: usize) -> Result<(), Error> {
        let states = self.states.len();
        let mut holds = Vec::with_capacity(states);
        for id in 0..id_after(states) {
            let context = self.states[id].context;
            match self.stepper.guarded(|stepper| stepper.machine.contexts().holds(goal, context)) {
                Ok(is_there) => holds.push(is_there),
                Err(panic) => return Err(self.flawed_state(id, &panic)),
            }
        }
        // A state that a tick leads to is no goal for one that only an event takes there.
        let (mut can_reach, mut has_reached) = (vec![false; states], vec![false; states]);
        for (from, to) in self.all_steps.ticks() {
            if holds[to as usize] && !self.states[from].is_cancelled {
                (can_reach[from as usize], has_reached[to as usize]) = (true, true);
            }
        }
        self.all_steps.spread_backwards(&mut can_reach);
        // A trace that ended at the goal would puzzle. The next tick leads to a better end.
        let latched = self.nearest(|id| {
            !(can_reach[id as usize] || has_reached[id as usize] || self.states[id].is_cancelled)
        });
        latched.map_or(Ok(()), |id| Err(self.flawed_state(id, &Flaw::Property(goal))))
    }

    /// A wind-down that ends in no context would keep `after_cancel` from ever being asked.
    pub(super) fn check_wind_downs_end(&mut self, property: usize) -> Result<(), Error> {
        let mut can_end = vec![false; self.states.len()];
        for &id in &self.last_of_wind_downs {
            can_end[id as usize] = true;
        }
        self.all_steps.spread_backwards(&mut can_end);
        let mut tree_can_end = vec![false; self.stepper.trees()];
        for id in (0..id_after(can_end.len())).filter(|&id| can_end[id as usize]) {
            tree_can_end[self.states[id].tree as usize] |= self.states[id].is_cancelled;
        }
        let endless = self.nearest(|id| {
            self.states[id].is_cancelled && !tree_can_end[self.states[id].tree as usize]
        });
        endless.map_or(Ok(()), |id| Err(self.flawed_state(id, &Flaw::EndlessWindDown(property))))
    }

    /// Such a state with the fewest steps to it, and then the fewest timers.
    fn nearest(&self, is_one: impl Fn(Id) -> bool) -> Option<Id> {
        let best = |level: Range<Id>| {
            level.filter(|&id| is_one(id)).min_by_key(|&id| self.arrivals[id as usize].timers)
        };
        self.levels.windows(2).find_map(|level| best(level[0]..level[1]))
    }
}
