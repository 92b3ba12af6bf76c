//! Takes every measurement and prints it beside its target, as Markdown.

mod builds;
mod code_size;
mod instructions;
mod memory;
mod table;
mod times;

use std::path::Path;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use xshell::Shell;

use table::Report;

const CORTEX_M0: &str = "thumbv6m-none-eabi";

/// Measures bt-core, and fails if an instruction count or a size misses its target.
#[derive(Parser)]
struct Arguments {
    /// What to measure; everything, if none is given.
    parts: Vec<Part>,
    /// Only play one script, for callgrind or a profiler.
    #[arg(long, num_args = 3, value_names = ["TREE", "SIDE", "SCRIPT"])]
    play: Option<Vec<String>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Instructions a tick, beside hand-written machines and peers.
    Instructions,
    /// Flash and RAM.
    Memory,
    /// Code size as a tree grows.
    Growth,
    /// The compiler's time and memory.
    Builds,
    /// Nanoseconds a tick.
    Times,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if let Some([tree, side, script]) = arguments.play.as_deref() {
        return instructions::play((tree, side), script);
    }

    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    // The figures are read from files, so they must be where this program looks.
    shell.set_var("CARGO_TARGET_DIR", shell.current_dir().join("target"));

    let mut report = Report::default();
    let parts = if arguments.parts.is_empty() { Part::value_variants() } else { &arguments.parts };
    for part in parts {
        let measure = match part {
            Part::Instructions => instructions::measure,
            Part::Memory => memory::measure,
            Part::Growth => builds::growth,
            Part::Builds => builds::costs,
            Part::Times => times::measure,
        };
        measure(&shell, &mut report)?;
    }
    ensure!(report.missed.is_empty(), "missed: {}", report.missed.join("; "));
    Ok(())
}
