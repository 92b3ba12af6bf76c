//! `cargo bt import`: turns BehaviorTree.CPP's XML into a Rust module.
//!
//! The stages, in order: [`source`] finds the trees and models, [`read`] makes a [`program`] of
//! them, [`infer`] types its keys and ports, [`translate`] picks nodes of bt-core, and
//! [`mod@write`] makes the files. Nothing touches the disk until all of them have succeeded.

mod existing;
mod infer;
mod names;
mod program;
mod read;
mod report;
mod script;
mod source;
mod translate;
mod types;
mod unset;
mod write;

use std::fs;
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result};

use crate::fmt::format_sources;
use existing::Existing;
use report::Report;
use source::Library;

use crate::escape::visible;

#[derive(clap::Args)]
pub struct Args {
    /// An XML file with trees, or a Groot2 project
    file: PathBuf,
    /// A folder in which to look for subtrees and node models. May be repeated
    #[arg(long, value_name = "DIR")]
    search: Vec<PathBuf>,
    /// Import only this tree and its subtrees
    #[arg(long, value_name = "ID")]
    main: Option<String>,
    /// The module's folder. Importing again rewrites only its `trees.rs`
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut report = Report::default();
    let existing = Existing::read(&args.out)?;
    let mut library = Library::open(&args.file, &args.search, &mut report)?;
    let mut program = read::program(&mut library, args.main.as_deref(), &mut report)?;
    let mut names = names::assign(&mut program);
    infer::types(&mut program, &mut names, &mut report);
    unset::warn(&program, &mut report);
    let translation = translate::trees(&program, &existing, &mut names, &mut report)?;
    let trees = write::trees(&args.file, &translation, &report);
    let own_files = write::own_files(&program, &translation.needs);

    let (kept, new): (Vec<_>, Vec<_>) = own_files.iter().partition(|file| existing.has(file.name));
    let new = new.iter().map(|file| (file.name, file.text()));
    let (written, texts): (Vec<_>, Vec<_>) = [(write::TREES, trees)].into_iter().chain(new).unzip();
    let texts = format_sources(&texts, &args.out).context("cannot format the module")?;
    fs::create_dir_all(&args.out).with_context(|| format!("cannot make {}", args.out.display()))?;
    for (name, text) in written.iter().zip(texts) {
        let path = args.out.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }

    for (place, warning) in report.warnings() {
        writeln!(io::stderr(), "warning: {}", visible(&format!("{place}: {warning}")))?;
    }
    let mut out = io::stdout().lock();
    writeln!(out, "Wrote {} in {}.", written.join(", "), args.out.display())?;
    writeln!(out, "Trees to tick: {}.", translation.roots.join(", "))?;
    if translation.is_deep {
        let advice = "add `#![recursion_limit = \"512\"]` to the crate";
        writeln!(out, "They are deep. If rustc reports an overflow, {advice}.")?;
    }
    for file in kept {
        let lacking = existing.lacking(file);
        if !lacking.is_empty() {
            writeln!(out, "\n{} now lacks:\n", args.out.join(file.name).display())?;
            writeln!(out, "{}", lacking.join("\n\n"))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
