//! Ends a search that would outgrow the machine, or the user's patience.

use std::time::{Duration, Instant};

use crate::plan::Request;

const DEFAULT_STATES: usize = 2_000_000;
const DEFAULT_BYTES: usize = 1 << 30;
const DEFAULT_TRANSITIONS: u64 = 100_000_000;
/// What 16 timers that run side by side make of one tick.
const DEFAULT_WAYS: u64 = 1 << 16;
/// Asking the system for the size of the process costs as much as dozens of transitions.
const WEIGHING_INTERVAL: Duration = Duration::from_millis(2);

/// The limit that a search has passed.
#[derive(Clone, Copy)]
pub(crate) enum Excess {
    States,
    Bytes(usize),
    Transitions(u64),
    /// One tick or halt from one state can go in more ways than this.
    Ways(u64),
}

pub(crate) struct Limits {
    states: usize,
    bytes: usize,
    pub(crate) transitions: u64,
    pub(crate) ways: u64,
    /// Only where the size of a state is not that of its type.
    heap: Option<Heap>,
}

impl Limits {
    pub(crate) fn new(request: &Request, states_own_heap: bool) -> Self {
        let states = request.max_states.unwrap_or(DEFAULT_STATES);
        let scale = states.div_ceil(DEFAULT_STATES).max(1);
        let transitions = DEFAULT_TRANSITIONS.saturating_mul(scale as u64);
        Self {
            states,
            bytes: DEFAULT_BYTES.saturating_mul(scale),
            transitions: request.max_transitions.unwrap_or(transitions),
            ways: request.max_transitions.unwrap_or(DEFAULT_WAYS),
            heap: states_own_heap.then(Heap::from_now),
        }
    }

    /// For a search with so many states, whose tables take so many bytes.
    pub(crate) fn excess(&mut self, states: usize, bytes: usize) -> Option<Excess> {
        if states > self.states {
            return Some(Excess::States);
        }
        let bytes = bytes.max(self.heap.as_mut().map_or(0, Heap::growth));
        (bytes > self.bytes).then_some(Excess::Bytes(self.bytes))
    }
}

/// No trait tells what a value owns on the heap, so this watches the whole process grow.
struct Heap {
    at_start: usize,
    weighed: Instant,
}

impl Heap {
    fn from_now() -> Self {
        Self { at_start: resident_bytes(), weighed: Instant::now() }
    }

    /// Zero between two weighings.
    fn growth(&mut self) -> usize {
        if self.weighed.elapsed() < WEIGHING_INTERVAL {
            return 0;
        }
        self.weighed = Instant::now();
        resident_bytes().saturating_sub(self.at_start)
    }
}

fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem)
}
