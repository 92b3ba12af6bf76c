//! Takes every measurement and prints it beside its target, as Markdown.

mod builds;
mod code_size;
mod instructions;
mod memory;
mod table;
mod times;

use std::path::Path;

use anyhow::{Result, ensure};
use clap::Parser;
use xshell::Shell;

use table::Report;

const CORTEX_M0: &str = "thumbv6m-none-eabi";

/// Measures bt-core, and fails if an instruction count or a size misses its target.
#[derive(Parser)]
struct Arguments {
    /// Leave out everything that is measured with a clock.
    #[arg(long)]
    no_times: bool,
    /// Only play one script, for callgrind or a profiler.
    #[arg(long, num_args = 3, value_names = ["TREE", "SIDE", "SCRIPT"])]
    play: Option<Vec<String>>,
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
    instructions::measure(&shell, &mut report)?;
    memory::flash(&shell, &mut report)?;
    memory::ram(&mut report);
    builds::growth(&shell, &mut report)?;
    if !arguments.no_times {
        builds::costs(&shell, &mut report)?;
        times::measure(&shell, &mut report)?;
    }
    ensure!(report.missed.is_empty(), "missed: {}", report.missed.join("; "));
    Ok(())
}
