//! `cargo bt replay`: what a flight recorder's dump holds, as a timeline or as a page.

mod dump;
mod html;
mod outline;
mod recording;
mod timeline;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use recording::Recording;

#[derive(clap::Args)]
pub struct Args {
    /// What `FlightRecorder::dump` wrote, or `-` for standard input
    file: PathBuf,
    /// Take the labels from this dump of the same tree, for a FILE that has none
    #[arg(long, value_name = "DUMP")]
    outline: Option<PathBuf>,
    /// Write an interactive page, which needs no network, in place of the timeline
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut recording = read(&args.file)?;
    if let Some(source) = &args.outline {
        take_outline(&mut recording, &args.file, source)?;
    }
    if recording.outline.is_none() && !recording.initial.is_empty() {
        let advice = "it has no labels; add `--outline` with a full dump of the same tree";
        recording.warnings.push(advice.to_owned());
    }
    for warning in &recording.warnings {
        eprintln!("warning: {}: {warning}", args.file.display());
    }

    if let Some(page) = &args.html {
        let dumps = [Some(&args.file), args.outline.as_ref()];
        if dumps.into_iter().flatten().any(|dump| is_same_file(dump, page)) {
            bail!("the page would overwrite the dump {}; give it another name", page.display());
        }
        fs::write(page, html::page(&recording)?)
            .with_context(|| format!("cannot write {}", page.display()))?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        timeline::write(&recording, &mut out)?;
        out.flush()?;
    }
    Ok(ExitCode::SUCCESS)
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

fn take_outline(recording: &mut Recording, file: &Path, source: &Path) -> Result<()> {
    let other = read(source)?;
    let (file, source) = (file.display(), source.display());
    let Some(outline) = other.outline else {
        bail!("{source} has no whole outline; make one with `FlightRecorder::dump`");
    };
    ensure!(
        (other.fingerprint, other.node_count) == (recording.fingerprint, recording.node_count),
        "{source} is for another tree than {file}: its fingerprint is {:08x}, not {:08x}; dump \
         the outline from the same source and features as the firmware",
        other.fingerprint,
        recording.fingerprint,
    );
    recording.outline = Some(outline);
    Ok(())
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
