//! `cargo bt import`: turns BehaviorTree.CPP's XML into a Rust module that behaves the same.
//!
//! The stages, in order: [`source`] finds the trees and models, [`read`] makes a [`program`] of
//! them, [`names`] and [`infer`] name and type its keys and ports, [`translate`] picks nodes, and
//! [`mod@write`] makes the files. Each uses only earlier ones. Nothing touches the disk until all
//! have succeeded.

mod existing;
mod infer;
mod names;
mod origin;
mod program;
mod read;
mod report;
mod source;
mod translate;
mod types;
mod write;

use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result};

use crate::files;
use crate::fmt::format_sources;
use existing::Existing;
use origin::{Earlier, TREES};
use report::{Difference, Report};
use source::Library;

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
    /// Import in spite of this kind of difference, and leave a comment at each place. May be repeated
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    accept: Vec<Difference>,
    /// Give the trees, the stubs and the context the traits that bt-check needs
    #[arg(long)]
    derive: bool,
    /// Write nothing; fail if an import would change the module, or if your files lack something
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut report = Report::new(&args.accept);
    let earlier = Earlier::read(&args.out)?;
    let existing = Existing::read(&args.out)?;
    let mut library = Library::open(&args.file, &args.search, &mut report)?;
    let mut program = read::program(&mut library, args.main.as_deref(), &mut report)?;
    let mut names = names::assign(&mut program);
    infer::types(&mut program, &existing, &mut names, &mut report)?;
    let translation = translate::trees(&program, &existing, &mut names, &mut report)?;
    report.require_exact()?;

    let source = origin::path_from(&args.out, &args.file)?;
    let trees = write::trees(&source, (&program, &translation), &report, &existing, args.derive);
    if let Some(earlier) = &earlier {
        let stubs: std::collections::HashSet<_> =
            program.stubs.iter().map(|stub| stub.name.as_str()).collect();
        earlier.allow(&trees, &library.files(), &|name| {
            stubs.contains(name) || existing.is_node(name)
        })?;
    }
    let own_files = write::own_files(&program, &translation.needs, &existing, args.derive);
    let (kept, new): (Vec<_>, Vec<_>) = own_files.iter().partition(|file| existing.has(file.name));
    let new = new.iter().map(|file| (file.name, file.text()));
    let (written, texts): (Vec<_>, Vec<_>) = [(TREES, trees)].into_iter().chain(new).unzip();
    let texts = format_sources(&texts, &args.out).context("cannot format the module")?;
    let lacking = lacking(args, &kept, &existing);

    if args.check {
        let is_same = earlier.is_some_and(|earlier| !earlier.differs_from(&texts[0]));
        let changed = written[usize::from(is_same)..].iter().map(|name| args.out.join(name));
        let changed = changed.map(|path| format!("An import would write {}.", path.display()));
        let findings: Vec<_> = changed.chain(lacking).collect();
        // A reader that has left must not turn the failure into a success.
        files::to_stdout(|out| findings.iter().try_for_each(|line| writeln!(out, "{line}"))).ok();
        return Ok(if findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }
    let paths = written.iter().map(|name| args.out.join(name));
    files::replace_all(&paths.zip(texts).collect::<Vec<_>>())?;

    for remark in report.remarks() {
        writeln!(io::stderr(), "{remark}")?;
    }
    let roots =
        translation.trees.iter().filter(|tree| tree.is_root()).map(|tree| tree.name.as_str());
    let inputs = write::inputs(&program, &translation.needs);
    files::to_stdout(|out| {
        writeln!(out, "Wrote {} in {}.", written.join(", "), args.out.display())?;
        writeln!(out, "Trees to tick: {}.", roots.collect::<Vec<_>>().join(", "))?;
        if !inputs.is_empty() {
            writeln!(out, "Keys that they need and never set: {}.", inputs.join(", "))?;
        }
        if translation.needs_halt_tree() {
            writeln!(
                out,
                "Where C++ calls `haltTree`, call `halt_tree`: it does more than `halt`."
            )?;
        }
        if translation.is_deep {
            let advice = "add `#![recursion_limit = \"512\"]` to the crate";
            writeln!(out, "They are deep. If rustc reports an overflow, {advice}.")?;
        }
        lacking.iter().try_for_each(|text| writeln!(out, "{text}"))
    })?;
    Ok(ExitCode::SUCCESS)
}

/// For each of the user's files that lacks something, the code to add.
fn lacking(args: &Args, kept: &[&write::OwnFile], existing: &Existing) -> Vec<String> {
    let each = kept.iter().filter_map(|file| {
        let (path, lacking) = (args.out.join(file.name), file.lacking(existing).join("\n\n"));
        (!lacking.is_empty()).then(|| format!("\n{} now lacks:\n\n{lacking}", path.display()))
    });
    each.collect()
}
