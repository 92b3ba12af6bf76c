//! `cargo bt watch`: follows a flight recorder's stream, as lines and as a live page.

mod address;
mod frames;
mod pieces;
mod run;
mod save;
mod serve;
mod source;
mod watcher;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ArgGroup;
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use crate::{files, replay};
use address::Address;
use save::Saver;
use source::Arrival;
use watcher::{Link, Watcher};

/// How many chunks of bytes may wait. Beyond that the source waits.
const QUEUE: usize = 64;
const HEARTBEAT: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(group = ArgGroup::new("source").required(true))]
pub struct Args {
    /// A file that grows, or `-` for standard input
    #[arg(group = "source")]
    file: Option<PathBuf>,
    /// Read a serial port
    #[arg(long, value_name = "PORT", group = "source", requires = "baud")]
    serial: Option<PathBuf>,
    /// The serial port's speed
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "listen"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    baud: Option<u32>,
    /// Read what connects to this TCP port, which is on the loopback address unless one is given
    #[arg(long, value_name = "ADDRESS", group = "source", value_parser = address::parse)]
    listen: Option<Address>,
    /// Also serve a page that follows the run, by default on a free port of the loopback address
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0")]
    #[arg(value_parser = address::parse)]
    serve: Option<Address>,
    /// Keep a dump of the run in this file, for `cargo bt replay`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Take the labels from this dump of the same tree, for a stream that has none
    #[arg(long, value_name = "DUMP")]
    outline: Option<PathBuf>,
    /// Print only the nodes that have these words: `|` gives a choice, and `-word` leaves out
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    filter: Option<String>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if let Some(save) = &args.save {
        replay::refuse_to_overwrite([args.file.as_ref(), args.outline.as_ref()], save)?;
    }
    let outline =
        args.outline.as_ref().map(|path| anyhow::Ok((path.clone(), replay::read_outline(path)?)));
    let (filter, saver) =
        (args.filter.clone().unwrap_or_default(), args.save.clone().map(Saver::new));
    let watcher = Arc::new(Mutex::new(Watcher::new(filter, outline.transpose()?, saver)));

    // The sender stays, so that the receiver goes on keeping time after the source has ended.
    let (sender, arrivals) = mpsc::sync_channel(QUEUE);
    open_source(args, sender.clone())?;
    let is_stopped = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        // A second one ends it at once, in case its output is stuck.
        flag::register_conditional_shutdown(signal, 1, is_stopped.clone())?;
        flag::register(signal, is_stopped.clone())?;
    }
    if let Some(address) = &args.serve {
        eprintln!("The page is at http://{}/", serve::start(address.clone(), watcher.clone())?);
    }

    let outcome = follow(&arrivals, &watcher, &is_stopped, args.serve.is_some());
    // Whatever has stopped it, the run is kept.
    watcher.lock().unwrap_or_else(PoisonError::into_inner).save()?;
    outcome.map(|()| ExitCode::SUCCESS)
}

fn open_source(args: &Args, sender: SyncSender<Arrival>) -> Result<()> {
    if let Some(address) = &args.listen {
        eprintln!("Listening on {}", source::listen(address.socket, sender)?);
    } else if let Some((port, baud)) = args.serial.clone().zip(args.baud) {
        source::serial(port, baud, sender)?;
    } else if let Some(file) = args.file.as_ref().filter(|&file| file != Path::new("-")) {
        source::file(file, sender)?;
    } else {
        source::standard_input(sender);
    }
    Ok(())
}

fn follow(
    arrivals: &Receiver<Arrival>,
    watcher: &Mutex<Watcher>,
    is_stopped: &AtomicBool,
    serves: bool,
) -> Result<()> {
    loop {
        let arrival = arrivals.recv_timeout(HEARTBEAT);
        let must_stop = is_stopped.load(Ordering::Relaxed);
        // Printed once the lock is free, so that a slow terminal does not hold up the page.
        let mut lines = Vec::new();
        let has_ended = {
            let watcher = &mut *watcher.lock().unwrap_or_else(PoisonError::into_inner);
            step(watcher, arrival.ok(), must_stop, &mut lines)
        };
        files::to_stdout(|out| out.write_all(&lines))?;
        match has_ended? {
            true if serves && !must_stop => {
                eprintln!("The stream has ended. The page stays until Ctrl-C.");
            }
            has_ended if has_ended || must_stop => return Ok(()),
            _ => {}
        }
    }
}

/// Says whether the input has just ended.
fn step(
    watcher: &mut Watcher,
    arrival: Option<Arrival>,
    must_stop: bool,
    out: &mut dyn Write,
) -> Result<bool> {
    match arrival {
        Some(Arrival::Bytes(bytes)) => watcher.receive(&bytes, out)?,
        Some(Arrival::Dropped(reason)) => watcher.set_link(Link::Dropped(reason), out)?,
        Some(Arrival::Ended(outcome)) => {
            watcher.set_link(Link::Ended, out)?;
            outcome.context("cannot read the stream")?;
            watcher.expect_a_stream()?;
            return watcher.save().map(|()| true);
        }
        None => {}
    }
    if must_stop && watcher.link != Link::Ended {
        watcher.set_link(Link::Ended, out)?;
    }
    watcher.keep_up(out).map(|()| false)
}
