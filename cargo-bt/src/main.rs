//! `cargo bt`: tools for the behaviour trees of bt-core.
//!
//! Each subcommand is a module with a `clap::Args` struct and a `run` function.

mod escape;
mod files;
mod fmt;
mod import;
mod replay;
mod watch;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Cargo runs `cargo bt fmt` as `cargo-bt bt fmt`.
#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo", about = None, long_about = None)]
enum Cargo {
    /// Tools for the behaviour trees of bt-core
    #[command(subcommand, version, display_name = "cargo-bt")]
    Bt(Command),
}

#[derive(Subcommand)]
enum Command {
    /// Format the trees of a package, or of the given files
    Fmt(fmt::Args),
    /// Show what a flight recorder's dump holds, as a timeline, a page or a trace
    Replay(replay::Args),
    /// Follow a flight recorder's stream, as lines and as a live page
    Watch(watch::Args),
    /// Turn BehaviorTree.CPP's XML into a Rust module
    Import(import::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Fmt(args) => fmt::run(&args),
            Self::Replay(args) => replay::run(&args),
            Self::Watch(args) => watch::run(&args),
            Self::Import(args) => import::run(&args),
        }
    }
}

fn main() -> ExitCode {
    let Cargo::Bt(command) = Cargo::parse();
    match command.run() {
        Ok(code) => code,
        // The reader has seen enough, as in `cargo bt replay run.btr | head`.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
