//! Edges between states, for the questions that no single step answers.

use std::{iter, mem};

use crate::store::{Id, id_after};

/// For each state, a linked list of the edges into it.
#[derive(Default)]
pub(crate) struct Graph {
    /// By state: its newest edge, or `NONE`.
    newest: Vec<Id>,
    edges: Vec<Edge>,
    /// By edge.
    is_tick: Vec<bool>,
}

struct Edge {
    from: Id,
    /// The next edge into the same state, or `NONE`.
    older: Id,
}

/// Past the end of `edges`.
const NONE: Id = Id::MAX;

impl Graph {
    /// Add a state's ticks before its other steps.
    pub(crate) fn add(&mut self, from: Id, to: Id, is_tick: bool) {
        if self.newest.len() <= to as usize {
            self.newest.resize(to as usize + 1, NONE);
        }
        let newest = &mut self.newest[to as usize];
        // The edges of one state come together, so this drops every repeat.
        if *newest == NONE || self.edges[*newest as usize].from != from {
            let older = mem::replace(newest, id_after(self.edges.len()));
            self.edges.push(Edge { from, older });
            self.is_tick.push(is_tick);
        }
    }

    fn edges_into(&self, to: usize) -> impl Iterator<Item = usize> {
        let some = |edge: Id| (edge != NONE).then_some(edge as usize);
        let newest = self.newest.get(to).copied().and_then(some);
        iter::successors(newest, move |&edge| some(self.edges[edge].older))
    }

    fn sources(&self, to: usize) -> impl Iterator<Item = usize> {
        self.edges_into(to).map(|edge| self.edges[edge].from as usize)
    }

    /// The states before and after each tick.
    pub(crate) fn ticks(&self) -> impl Iterator<Item = (Id, Id)> {
        (0..self.newest.len()).flat_map(move |to| {
            let ticks = self.edges_into(to).filter(|&edge| self.is_tick[edge]);
            ticks.map(move |edge| (self.edges[edge].from, id_after(to)))
        })
    }

    /// Marks every state from which a marked one can be reached.
    pub(crate) fn spread_backwards(&self, marked: &mut [bool]) {
        let mut waiting: Vec<_> = (0..marked.len()).filter(|&state| marked[state]).collect();
        while let Some(state) = waiting.pop() {
            for source in self.sources(state) {
                if !marked[source] {
                    marked[source] = true;
                    waiting.push(source);
                }
            }
        }
    }

    /// Takes away states with no way on for as long as there are any. Only a cycle leaves some.
    pub(crate) fn has_cycle(&self, states: usize) -> bool {
        let mut ways_on = vec![0_u32; states];
        for edge in &self.edges {
            ways_on[edge.from as usize] += 1;
        }
        let mut dead_ends: Vec<_> = (0..states).filter(|&state| ways_on[state] == 0).collect();
        while let Some(state) = dead_ends.pop() {
            for source in self.sources(state) {
                ways_on[source] -= 1;
                if ways_on[source] == 0 {
                    dead_ends.push(source);
                }
            }
        }
        ways_on.iter().any(|&ways| ways > 0)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.newest) + size_of_val(&*self.edges) + self.is_tick.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph(edges: &[(Id, Id)]) -> Graph {
        let mut graph = Graph::default();
        for &(from, to) in edges {
            graph.add(from, to, true);
        }
        graph
    }

    #[test]
    fn paths_that_join_are_no_cycle() {
        assert!(!graph(&[(0, 1), (0, 1), (0, 2), (1, 3), (2, 3)]).has_cycle(5));
        assert!(graph(&[(0, 1), (1, 2), (1, 3), (2, 1)]).has_cycle(4));
        assert!(graph(&[(0, 0)]).has_cycle(1));
    }

    #[test]
    fn marks_spread_against_the_edges() {
        let mut marked = [false, false, true, false, false];
        graph(&[(0, 1), (1, 2), (2, 3), (3, 4), (4, 3)]).spread_backwards(&mut marked);
        assert_eq!(marked, [true, true, true, false, false]);
    }
}
