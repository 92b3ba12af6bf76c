//! `cargo bt import`: turns BehaviorTree.CPP's XML into a Rust module.
//!
//! The stages, in order: [`source`] finds the trees and models, [`read`] makes a [`program`] of
//! them, [`infer`] types its keys and ports, [`translate`] picks nodes of bt-core, and
//! [`mod@write`] makes the files. Nothing touches the disk until all of them have succeeded.

mod existing;
mod infer;
mod names;
mod origin;
mod program;
mod read;
mod report;
mod script;
mod source;
mod translate;
mod types;
mod unset;
mod write;

use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result};

use crate::files;
use crate::fmt::format_sources;
use existing::Existing;
use origin::Earlier;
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
    let earlier = Earlier::read(&args.out)?;
    let existing = Existing::read(&args.out)?;
    let mut library = Library::open(&args.file, &args.search, &mut report)?;
    let mut program = read::program(&mut library, args.main.as_deref(), &mut report)?;
    let mut names = names::assign(&mut program);
    infer::types(&mut program, &mut names, &mut report);
    unset::warn(&program, &mut report);
    let translation = translate::trees(&program, &existing, &mut names, &mut report)?;
    let trees = write::trees(&origin::path_from(&args.out, &args.file)?, &translation, &report);
    if let Some(earlier) = &earlier {
        let is_node = |name: &str| {
            existing.is_node(name) || program.stubs.iter().any(|stub| stub.name == name)
        };
        earlier.allow(&trees, &library.files(), &is_node)?;
    }
    let own_files = write::own_files(&program, &translation.needs);

    let (kept, new): (Vec<_>, Vec<_>) = own_files.iter().partition(|file| existing.has(file.name));
    let new = new.iter().map(|file| (file.name, file.text()));
    let (written, texts): (Vec<_>, Vec<_>) =
        [(origin::TREES, trees)].into_iter().chain(new).unzip();
    let texts = format_sources(&texts, &args.out).context("cannot format the module")?;
    let paths = written.iter().map(|name| args.out.join(name));
    files::replace_all(&paths.zip(texts).collect::<Vec<_>>())?;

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
