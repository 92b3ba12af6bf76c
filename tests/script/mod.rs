//! Plays a tree against a script: the calls that its leaves must get, and what they answer.
//!
//! | In a step | Meaning |
//! | --- | --- |
//! | `tick 80 1:` | Set the clock to 80 ms and `mode` to 1, then tick. A number left out stays |
//! | `halt:`, `cancel:`, `reset:` | Halt, cancel or reset the whole tree |
//! | `save: =S`, `restart 50:` | Save a snapshot, or with `=F` get none. Go on from the last one, after 50 ms asleep |
//! | `start3R`, `run3S`, `check2F` | The next call is `on_start`, `on_running` or `check` of that leaf, which answers Running, Success or Failure |
//! | `again3R` | The same for `on_resume` |
//! | `probe2S`, `enter4F` | The same for a `Probe`, and for the `enter` of a `Scope` |
//! | `take2S`, `take2F` | A reading takes its flag, or finds none |
//! | `read2S`, `read2F`, `read2R` | A reading gives `Ok(true)`, `Ok(false)` or an `Err` |
//! | `halted3`, `reset3`, `parent3` | The next call is `on_halted`, `on_reset` or `on_parent_start` of that node |
//! | `abort4`, `exit4` | The same for the `on_halted` and the `exit` of a `Scope` |
//! | `caught9 fault2` | The `OnError` handler 9 gets the error of node 2 |
//! | `try2F`, `make2`, `dropped2` | The function of `Let` 2 gives an `Err`; its value is made; that is dropped |
//! | `local2 touches3` | A closure uses that value, which has been lent mutably three times |
//! | `made2`, `gauge2` | A closure makes that `SubTree`, or reads for that `Watch` |
//! | `Started#1`, `Returned#1S` | An observer gets this event. Only a step that names an event is held to its events |
//! | `=R` | What the tick returns |
//! | `now`, `in80`, `event` | After that, the `NextTick` that a scheduled tick asks for |

#![allow(dead_code, unused_imports, unused_macros, reason = "each test binary uses a part")]

pub mod journal;
mod leaves;
mod players;
mod saved;
mod values;
mod world;

use bt_core::{IntoStatus, NextTick};
pub use leaves::{Act, Check, Doze, Fault, Filler, Heed, Job, Nap};
pub use leaves::{abort, caught, enter, exit, probe, read, take};
pub use players::{Observed, Outcome, Player, Scheduled, ScheduledObserved, Watched};
pub use saved::Saved;
pub(crate) use saved::saved;
pub use values::{Relayed, Token, gauge, made, token, try_token};
pub use world::{Core, Crystal, Level, Part, Radio, View, World};

/// Declares tests, each as `name { node } [steps]`.
macro_rules! case {
    ($($(#[$attribute:meta])* $name:ident $node:tt [$($step:literal),+ $(,)?])+) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            let mut tree = bt_core::bt! { for $crate::script::World $node };
            $crate::script::play(&mut tree, &[$($step),+]);
        }
    )+};
}
pub(crate) use case;

/// An outcome as a step writes it.
pub fn outcome_words((status, next): Outcome) -> String {
    let next = match next {
        None => String::new(),
        Some(NextTick::Now) => " now".into(),
        Some(NextTick::In(counts)) => format!(" in{counts}"),
        Some(NextTick::OnEvent) => " event".into(),
    };
    format!("={}{next}", journal::letter(status))
}

/// Asserts that every step makes exactly its calls, in order, and gives its result.
#[track_caller]
pub fn play(tree: &mut dyn Player, steps: &[&str]) {
    let (mut now, mut mode) = (0, 0);
    for (index, step) in steps.iter().enumerate() {
        let (command, expected) = step.split_once(':').expect("a step has a colon");
        let mut words = command.split_whitespace();
        let verb = words.next();
        now = words.next().map_or(now, |word| word.parse().expect("a time"));
        mode = words.next().map_or(mode, |word| word.parse().expect("a mode"));

        let world = &mut World::at(now, mode);
        journal::follow(step, expected);
        let mut result = None;
        match verb {
            Some("tick") => result = Some(outcome_words(tree.play_tick(world))),
            Some("halt") => tree.play_halt(world),
            Some("cancel") => tree.play_cancel(world),
            Some("reset") => tree.play_reset(world),
            Some("save") => {
                result = Some(outcome_words((tree.play_save(world).into_status(), None)));
            }
            Some("restart") => tree.play_restart(now),
            _ => panic!("unknown step `{step}`"),
        }
        if matches!(verb, Some("save" | "restart")) {
            journal::forget_drops();
        }
        let mut calls = journal::take();
        calls.retain(|call| !call.is_event() || expected.contains('#'));
        let actual: Vec<_> = calls.iter().map(ToString::to_string).chain(result).collect();
        assert_eq!(actual.join(" "), expected.trim(), "in step {index}, `{step}`");
    }
}
