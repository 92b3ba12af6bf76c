//! Takes every measurement and prints it beside its target, as Markdown.

mod builds;
mod code_size;
mod cortex_m0;
mod counts;
mod finally;
mod flash;
mod instructions;
mod pump;
mod ram;
mod sample;
mod stack;
mod streaming;
mod table;
mod times;
mod unreached;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use xshell::Shell;

use table::Report;

/// Measures bt-core, and fails if an instruction count or a size misses its target.
///
/// The programs that it measured stay in `target/measured`, with callgrind's profiles.
#[derive(Parser)]
struct Arguments {
    /// What to measure; everything, if none is given.
    parts: Vec<Part>,
    /// The numbers of children that `wide` compares with 24.
    #[arg(long, value_delimiter = ',', default_value = "33,65,100,136,180,240")]
    widths: Vec<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Flash, RAM and instructions of the pump.
    Pump,
    /// Its instructions with other libraries.
    PumpPeers,
    /// Instructions a tick, beside hand-written machines.
    Instructions,
    /// The same, with the leaves inlined.
    Inlined,
    /// Flash, beside hand-written machines.
    Flash,
    /// RAM of trees, nodes, timers and futures.
    Ram,
    /// What a `Finally` adds to a tree.
    Finally,
    /// Flash with an observer.
    Recorder,
    /// Flash that a stream adds.
    Streaming,
    /// The time and memory of `cargo bt watch`.
    Watcher,
    /// Stack, with and without optimisation.
    Stack,
    /// Instructions to resume and halt long and deep trees.
    LastChild,
    /// Flash and build time of nodes with many children.
    Wide,
    /// Code size as a tree grows.
    Growth,
    /// Instructions a tick, beside other libraries.
    Peers,
    /// The compiler's time and memory.
    Builds,
    /// Nanoseconds a tick.
    Times,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let shell = &Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    // The figures are read from files, so they must be where this program looks.
    shell.set_var("CARGO_TARGET_DIR", shell.current_dir().join("target"));
    shell.create_dir("target/measured")?;

    let report = &mut Report::default();
    let parts = if arguments.parts.is_empty() { Part::value_variants() } else { &arguments.parts };
    for part in parts {
        match part {
            Part::Pump => pump::measure(shell, report)?,
            Part::PumpPeers => pump::beside_peers(shell, report)?,
            Part::Instructions => instructions::beside_hand_written(shell, report)?,
            Part::Inlined => instructions::with_inlined_leaves(shell, report)?,
            Part::Flash => flash::beside_hand_written(shell, report)?,
            Part::Ram => ram::measure(report),
            Part::Finally => finally::measure(shell, report)?,
            Part::Recorder => flash::with_recorder(shell, report)?,
            Part::Streaming => streaming::flash(shell, report)?,
            Part::Watcher => streaming::watcher(shell, report)?,
            Part::Stack => stack::measure(shell, report)?,
            Part::LastChild => instructions::for_last_child(shell, report)?,
            Part::Wide => flash::of_wide_nodes(shell, report, &arguments.widths)?,
            Part::Growth => builds::growth(shell, report)?,
            Part::Peers => instructions::beside_peers(shell, report)?,
            Part::Builds => builds::costs(shell, report)?,
            Part::Times => times::measure(shell, report)?,
        }
    }
    for missed in &report.missed {
        eprintln!("missed: {missed}");
    }
    Ok(if report.missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
