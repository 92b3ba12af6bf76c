//! Plays every script on every machine for callgrind, and prints their names.

use std::hint::black_box;

use machines::script::{Script, settle};

/// Callgrind ends a profile here, so every second one holds a script and nothing else.
#[inline(never)]
fn checkpoint() {
    black_box(());
}

fn main() {
    machines::for_each(|(tree, side), machine| {
        for script in Script::ALL {
            let mut world = settle(machine);
            checkpoint();
            for step in script.steps() {
                black_box(step.perform(black_box(machine), &mut world));
            }
            checkpoint();
            println!("{tree}, {side}, {}", script.name());
        }
    });
}
