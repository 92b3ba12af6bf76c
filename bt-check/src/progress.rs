//! Shows that a long search is alive.

use std::io::{self, Write};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_secs(3);
/// Reading the clock costs about as much as a transition.
const TRANSITIONS_A_READING: u64 = 1_024;

pub(crate) struct Progress {
    started: Instant,
    due: Duration,
}

impl Progress {
    pub(crate) fn start() -> Self {
        Self { started: Instant::now(), due: INTERVAL }
    }

    pub(crate) fn note(&mut self, transitions: u64, states: usize, depth: usize) {
        if transitions % TRANSITIONS_A_READING != 0 {
            return;
        }
        if let Some(line) = self.line(self.started.elapsed(), transitions, states, depth) {
            // `cargo test` would hold back an `eprint!` until the test is over.
            let _ = io::stderr().write_all(line.as_bytes());
        }
    }

    fn line(
        &mut self,
        elapsed: Duration,
        transitions: u64,
        states: usize,
        depth: usize,
    ) -> Option<String> {
        if elapsed < self.due {
            return None;
        }
        self.due = elapsed + INTERVAL;
        // The test harness names each thread after its test.
        let thread = std::thread::current();
        let (test, seconds) = (thread.name().unwrap_or("search"), elapsed.as_secs());
        Some(format!(
            "bt-check: {test}: {states} states, {transitions} transitions, {depth} steps deep, \
             {seconds} s\n"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_search_is_silent_and_a_long_one_speaks_at_intervals() {
        let mut progress = Progress::start();
        let lines = [2, 3, 5, 6].map(|at| progress.line(Duration::from_secs(at), 90, 20, 4));
        assert_eq!(lines.each_ref().map(Option::is_some), [false, true, false, true]);
        let ending = ": 20 states, 90 transitions, 4 steps deep, 6 s\n";
        assert!(lines[3].as_ref().unwrap().ends_with(ending));
    }
}
