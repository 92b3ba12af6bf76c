//! Writes and builds the crate `sample`, which holds one tree and nothing else.

use std::process::Command;

use anyhow::{Result, ensure};
use machines::{CHARGER, GUARD_TREE, ROVER};
use shapes::Shape;
use wait4::Wait4;
use xshell::{Shell, cmd};

use crate::table::float;

const HEADER: &str = "#[allow(unused_imports)]\nuse machines::world::*;\n";

/// A tree `Ours` of 73 nodes.
pub const VACUUM: &str = include_str!("../../sample/trees/vacuum.rs");

/// Each tree that has a hand-written twin, with the type and the value of both in `machines`.
pub const TWINS: [(&str, [(&str, &str); 2]); 3] = [
    (GUARD_TREE, [("trees::Guard", "new()"), ("by_hand::Guard", "Idle")]),
    (CHARGER, [("trees::ChargeCycle", "new()"), ("by_hand::ChargeCycle", "IDLE")]),
    (ROVER, [("trees::Rover", "new()"), ("by_hand::Rover", "IDLE")]),
];

/// The source for an image of a machine from `machines`.
pub fn existing((path, value): (&str, &str)) -> String {
    format!("pub type Sample = machines::{path};\npub const NEW: Sample = Sample::{value};\n")
}

/// The source for an image of the tree `Ours` in `source`.
pub fn written(source: &str) -> String {
    source.to_owned()
        + "machines::machine!(Ours);\npub type Sample = Ours;\npub const NEW: Ours = Ours::new();\n"
}

/// The source for an image of a shape.
pub fn shaped(shape: &Shape) -> String {
    written(&shapes::bt(shape))
}

/// What Cargo and the compiler took.
#[derive(Clone, Copy)]
pub struct Cost {
    pub cpu_seconds: f64,
    pub mebibytes: f64,
}

/// Runs the Cargo `command`, with `source` as the sample.
pub fn build(shell: &Shell, command: &str, arguments: &[&str], source: &str) -> Result<Cost> {
    shell.write_file("target/sample.rs", format!("{HEADER}{source}"))?;
    let cargo = cmd!(shell, "cargo {command} -q --locked --features sample/written {arguments...}");
    let ended = Command::from(cargo).spawn()?.wait4()?;
    ensure!(ended.status.success(), "`target/sample.rs` did not build");
    Ok(Cost {
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        mebibytes: float(ended.rusage.maxrss.try_into()?) / float(1 << 20),
    })
}
