//! Plays a tree against a script: the calls that its leaves must get, and what they answer.
//!
//! | In a step | Meaning |
//! | --- | --- |
//! | `tick 80 1:` | Set the clock to 80 ms and `mode` to 1, then tick. A number left out stays |
//! | `halt:`, `reset:` | Halt or reset the whole tree |
//! | `start3R`, `run3S`, `check2F` | The next call is `on_start`, `on_running` or `check` of that leaf, which answers Running, Success or Failure |
//! | `probe2S`, `enter4F` | The same for a `Probe`, and for the `enter` of a `Scope` |
//! | `halted3`, `reset3`, `exit4` | The next call is `on_halted`, `on_reset` or `exit` of that node |
//! | `=R` | What the tick returns |

#![allow(dead_code, unused_imports, unused_macros, reason = "each test binary uses a part")]

pub mod journal;
mod leaves;
mod world;

use bt_core::{NodeState, Status, Tree};
pub use leaves::{Act, Check, Job, enter, exit, probe};
pub use world::{Core, Level, Part, World};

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

/// What a script can drive: a tree, or something that claims to behave as one.
pub trait Player {
    fn play_tick(&mut self, world: &mut World) -> Status;
    fn play_halt(&mut self, world: &mut World);
    fn play_reset(&mut self, world: &mut World);
    fn root(&self) -> NodeState;
}

impl<T: Tree<World>> Player for T {
    fn play_tick(&mut self, world: &mut World) -> Status {
        self.tick(world)
    }

    fn play_halt(&mut self, world: &mut World) {
        self.halt(world);
    }

    fn play_reset(&mut self, world: &mut World) {
        self.reset(world);
    }

    fn root(&self) -> NodeState {
        self.state()
    }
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
            Some("tick") => result = Some(format!("={}", journal::letter(tree.play_tick(world)))),
            Some("halt") => tree.play_halt(world),
            Some("reset") => tree.play_reset(world),
            _ => panic!("unknown step `{step}`"),
        }
        let calls = journal::take();
        let actual: Vec<_> = calls.iter().map(ToString::to_string).chain(result).collect();
        assert_eq!(actual.join(" "), expected.trim(), "in step {index}, `{step}`");
    }
}
