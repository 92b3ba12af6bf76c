//! Timers, and the loops that wait.

use std::time::Duration;

use bt_core::Status::{self, Failure, Running, Success};

use super::node::{Node, Phase, Timer};
use super::pass::Pass;
use crate::script::{World, read};
use crate::{PAUSE, number_named};

const NANOS_A_COUNT: u128 = 1_000_000;

fn duration_of(text: &str, world: &World) -> Duration {
    match (text, text.strip_suffix("us")) {
        ("|w|w.wait()", _) => world.wait(),
        ("|w|w.beat()", _) => world.beat(),
        ("PAUSE", _) => PAUSE,
        (_, Some(micros)) => Duration::from_micros(micros.parse().unwrap()),
        _ => Duration::from_millis(text.trim_end_matches("ms").parse().unwrap()),
    }
}

pub fn counts_of(duration: &str, world: &World) -> u32 {
    duration_of(duration, world).as_nanos().div_ceil(NANOS_A_COUNT).try_into().unwrap()
}

impl<'a> Pass<'a> {
    pub fn millis(&self, duration: &str) -> u32 {
        counts_of(duration, self.world)
    }

    pub fn timer_of(&self, length: u32) -> Timer {
        Timer { since: self.world.millis, length }
    }

    fn left(&self, timer: Timer) -> u32 {
        timer.length.saturating_sub(self.world.millis.wrapping_sub(timer.since))
    }

    pub fn read_count_and_duration(&self, node: &Node) {
        let text = &node.text;
        let duration = match node.kind() {
            "Sleep" | "Delay" | "Timeout" | "WakeEvery" => text.first_argument(),
            "Repeat" => text.argument("every"),
            "Retry" => text.argument("pause").and_then(|pause| pause.split("..").next()),
            _ => return,
        };
        node.length.set(duration.map_or(0, |duration| self.millis(duration)));
        node.timer.set(Some(self.timer_of(node.length.get())));
        if matches!(node.kind(), "Repeat" | "Retry") {
            let period = text.argument("every").map(|every| duration_of(every, self.world));
            node.period.set(period.unwrap_or_default());
            node.elapsed.set(0);
            node.count.set(match text.first_argument() {
                None | Some("forever") => usize::MAX,
                Some("|w|w.mode") => self.world.mode.try_into().unwrap_or(0),
                Some(number) => number_named(number),
            });
        }
    }

    /// Asks for the deadline, or for one more tick when the timer first ends.
    pub fn has_run_out(&self, timer: Timer) -> bool {
        if timer.length > 0 {
            self.ask_in(self.left(timer));
        }
        self.left(timer) == 0
    }

    pub fn timer_has_ended(&self, node: &Node) -> bool {
        node.timer.set(node.timer.get().filter(|&timer| !self.has_run_out(timer)));
        node.timer.get().is_none()
    }

    pub fn timeout(&self, node: &'a Node, starting: bool) -> Status {
        if !starting && self.timer_has_ended(node) {
            return Failure;
        }
        let status = self.tick(&node.children[0]);
        if status == Running {
            self.ask_in(self.left(node.timer.get().unwrap()));
        }
        status
    }

    pub fn wake_every(&self, node: &'a Node) -> Status {
        let status = self.tick(&node.children[0]);
        if status == Running {
            self.ask_in(node.length.get());
        }
        status
    }

    /// `Repeat` and `Retry`: runs the child again for as long as it gives `go_on`.
    pub fn repeat(&self, node: &'a Node, go_on: Status) -> Status {
        let child = &node.children[0];
        while node.place.get() < node.count.get() {
            if child.is(Phase::Idle) {
                if node.place.get() > 0 && !self.next_run_is_due(node) {
                    return Running;
                }
                match node.text.argument("while").map(|_| read(node.text.number_of("while"))) {
                    None | Some(Ok(true)) => {}
                    Some(Ok(false)) => return Success,
                    Some(Err(fault)) => return Self::fail_with(node, fault),
                }
            }
            let was_running = child.is_under_way();
            let status = self.tick(child);
            if status == Running && node.text.argument("every").is_some() {
                self.ask_in(1 << 31);
            }
            if status != go_on {
                return status;
            }
            node.place.set(node.place.get() + 1);
            if node.place.get() < node.count.get() {
                if go_on == Failure {
                    self.begin_pause(node);
                }
                if !was_running {
                    self.ask_in(self.left(node.timer.get().unwrap()));
                    return Running;
                }
            }
        }
        go_on
    }

    fn begin_pause(&self, node: &Node) {
        let pause = node.length.get();
        let halved = node.text.argument("jitter").is_some() && self.world.jitter() == 0;
        node.timer.set(Some(self.timer_of(if halved { pause - pause / 2 } else { pause })));
        if let Some((_, most)) = node.text.argument("pause").and_then(|all| all.split_once("..")) {
            node.length.set(self.millis(most).min(2 * pause));
        }
    }

    /// If it is, `every` sets the timer to the first count at or after the period's next multiple.
    fn next_run_is_due(&self, node: &Node) -> bool {
        let (timer, period) = (node.timer.get().unwrap(), node.period.get().as_nanos());
        let due = self.has_run_out(timer);
        if due && period > 0 {
            let passed = self.world.millis.wrapping_sub(timer.since);
            let elapsed = node.elapsed.get() + u128::from(passed);
            let next = (elapsed * NANOS_A_COUNT / period + 1) * period;
            let length = next.div_ceil(NANOS_A_COUNT) - elapsed;
            node.elapsed.set(elapsed);
            node.timer.set(Some(self.timer_of(length.try_into().unwrap())));
        }
        due
    }
}
