//! `cargo bt replay`: what a flight recorder's dump holds, as a timeline, a page or a trace.

pub mod dump;
mod filter;
pub mod html;
pub mod input;
pub mod outline;
pub mod reading;
pub mod recording;
pub mod records;
pub mod timeline;
mod trace;

use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::files;
use outline::{Identity, Outline};
use recording::Recording;

#[derive(clap::Args)]
pub struct Args {
    /// What `FlightRecorder::dump` wrote, or `-` for standard input
    file: PathBuf,
    /// Take the labels from this dump of the same tree, for a FILE that has none
    #[arg(long, value_name = "DUMP")]
    outline: Option<PathBuf>,
    /// Print only the nodes that have these words: `|` gives a choice, and `-word` leaves out
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, conflicts_with_all = ["html", "trace"])]
    filter: Option<String>,
    /// Write an interactive page, which needs no network, in place of the timeline
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Write Chrome's trace JSON, for Perfetto, in place of the timeline
    #[arg(long, value_name = "OUT")]
    trace: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    for output in [&args.html, &args.trace].into_iter().flatten() {
        refuse_to_overwrite([Some(&args.file), args.outline.as_ref()], output)?;
    }
    if let (Some(page), Some(trace)) = (&args.html, &args.trace) {
        let differ = path::absolute(page)? != path::absolute(trace)?;
        ensure!(differ, "the trace would overwrite the page; give it another name");
    }

    let mut recording = read(&args.file)?;
    if let Some(source) = &args.outline {
        let outline = read_outline(source)?;
        check_outline(&outline, recording.identity, source, &args.file.display().to_string())?;
        recording.outline = Some(outline);
    }
    if recording.outline.is_none() && !recording.initial.states.is_empty() {
        recording.warnings.push(NO_LABELS.to_owned());
    }
    for warning in &recording.warnings {
        eprintln!("warning: {}: {warning}", args.file.display());
    }

    let mut outputs = Vec::new();
    if let Some(page) = &args.html {
        outputs.push((page, html::page(Some(&recording))?.into_bytes()));
    }
    if let Some(trace) = &args.trace {
        outputs.push((trace, trace::json(&recording)));
    }
    if outputs.is_empty() {
        let filter = args.filter.as_deref().unwrap_or_default();
        if let Some(complaint) = complaint_about(filter, &recording) {
            eprintln!("warning: {complaint}");
        }
        files::to_stdout(|out| timeline::write(&recording, filter, out))?;
    }
    files::replace_all(&outputs)?;
    Ok(ExitCode::SUCCESS)
}

pub const NO_LABELS: &str = "it has no labels; add `--outline` with a full dump of the same tree";

/// What to say of a filter that leaves nothing.
pub fn complaint_about(filter: &str, recording: &Recording) -> Option<String> {
    let is_useless = !filter.is_empty() && !filter::matches(filter, recording).contains(&true);
    is_useless.then(|| format!("no node matches the filter {filter:?}"))
}

fn read(path: &Path) -> Result<Recording> {
    let mut bytes = Vec::new();
    let mut read_from = |input: &mut dyn Read| input.take(dump::LIMIT).read_to_end(&mut bytes);
    if path == Path::new("-") {
        read_from(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read_from(&mut file))
    }
    .with_context(|| format!("cannot read {}", path.display()))?;
    dump::parse(&bytes).with_context(|| path.display().to_string())
}

pub fn read_outline(dump: &Path) -> Result<Outline> {
    read(dump)?.outline.with_context(|| {
        format!("{} has no whole outline; make one with `FlightRecorder::dump`", dump.display())
    })
}

pub fn check_outline(outline: &Outline, tree: Identity, source: &Path, of: &str) -> Result<()> {
    ensure!(
        outline.describes(tree),
        "{} is for another tree than {of}: its fingerprint is {:08x}, not {:08x}; dump the \
         outline from the same source, features and version of bt-core as the firmware",
        source.display(),
        outline.fingerprint(),
        tree.fingerprint,
    );
    Ok(())
}

/// An input counts under any name or link, and as the file behind standard input.
pub fn refuse_to_overwrite(inputs: [Option<&PathBuf>; 2], output: &Path) -> Result<()> {
    // Opening a pipe or a device could wait for ever, and they have nothing to lose.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(target) = open(output) else { return Ok(()) };
    for input in inputs.into_iter().flatten() {
        let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
        ensure!(
            input.as_ref() != Some(&target),
            "the output would overwrite the input {}; give it another name",
            output.display()
        );
    }
    Ok(())
}
