//! `cargo bt fmt`: lays out the nodes of every `bt!`, and has rustfmt write the Rust in them.

mod layout;
mod mistake;
mod packages;
mod pieces;
mod rounds;
mod rustfmt;
mod source;
mod stand_ins;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::files;
use mistake::Mistake;
use packages::{Editions, Selection};
use pieces::Pieces;
use rustfmt::{Overrides, Rustfmt};

const STDIN: &str = "-";

#[derive(clap::Args)]
pub struct Args {
    /// The files to format, or `-` to read standard input and write standard output [default: those
    /// that `cargo fmt` formats]
    #[arg(value_name = "FILE", conflicts_with = "Selection")]
    files: Vec<PathBuf>,
    /// Change nothing; list the files that need formatting, and fail if there are any
    #[arg(long)]
    check: bool,
    /// Run rustfmt on the rest of each file too. For an editor: `cargo bt fmt --rustfmt -`
    #[arg(long)]
    rustfmt: bool,
    #[command(flatten)]
    selection: Selection,
    /// As for `cargo fmt`: files, `--check`, `--config`, `--config-path` and `--edition`
    #[arg(last = true, value_name = "RUSTFMT_OPTIONS")]
    after_dashes: Vec<PathBuf>,
}

/// Options of rustfmt.
#[derive(Parser)]
#[command(name = "cargo bt fmt --", no_binary_name = true)]
struct AfterDashes {
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// As before the dashes
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    overrides: Overrides,
}

/// A file, and the rustfmt that has its settings or the reason why it cannot be formatted.
type Job = (PathBuf, Result<Rustfmt>);

pub fn run(args: &Args) -> Result<ExitCode> {
    let later = AfterDashes::parse_from(&args.after_dashes);
    let mut code = ExitCode::SUCCESS;
    let mut changes = Vec::new();
    for (file, rustfmt) in jobs(args, &later)? {
        let name = if file == Path::new(STDIN) { Path::new("<stdin>") } else { &file }.display();
        match rustfmt.and_then(|rustfmt| format(&file, &rustfmt, args.rustfmt)) {
            Err(error) => {
                code = ExitCode::FAILURE;
                match error.downcast_ref() {
                    Some(Mistake { line, message }) => eprintln!("error: {name}:{line}: {message}"),
                    None => eprintln!("error: {name}: {error:#}"),
                }
            }
            Ok((written, formatted)) if args.check || later.check => {
                if let Some(line) = first_changed_line(&written, &formatted) {
                    code = ExitCode::FAILURE;
                    let what = if args.rustfmt { "line" } else { "tree" };
                    // A reader that has left must not turn the failure into a success.
                    files::to_stdout(|out| {
                        writeln!(out, "{name}:{line}: this {what} is not formatted")
                    })
                    .unwrap_or_else(|error| eprintln!("error: {error:#}"));
                }
            }
            Ok((_, formatted)) if file == Path::new(STDIN) => {
                files::to_stdout(|out| out.write_all(formatted.as_bytes()))?;
            }
            Ok((written, formatted)) if written != formatted => changes.push((file, formatted)),
            Ok(_) => {}
        }
    }
    files::replace_all(&changes)?;
    Ok(code)
}

/// Formats whole files and their trees, in the style that holds at `place`, which need not exist.
pub fn format_sources(texts: &[String], place: &Path) -> Result<Vec<String>> {
    let directory = packages::nearest_directory(place)?;
    let edition = Editions::default().at(&directory).unwrap_or(packages::LATEST_EDITION);
    let rustfmt = Rustfmt::new(directory, edition, Overrides::default());
    let mut pieces = Pieces::new(&rustfmt)?;
    texts.iter().map(|text| rounds::whole_file(text, &mut pieces)).collect()
}

fn jobs(args: &Args, later: &AfterDashes) -> Result<Vec<Job>> {
    let named: Vec<_> = args.files.iter().chain(&later.files).collect();
    if named.is_empty() {
        return jobs_of_packages(args, &later.overrides);
    }
    ensure!(args.selection == Selection::default(), "name either files or packages, not both");
    let mut editions = Editions::default();
    let mut rustfmt_for = |file: &Path| {
        let directory = packages::nearest_directory(file)?;
        let edition = match editions.at(&directory) {
            // Editions differ in style, and a guess would rewrite the whole file in the wrong one.
            Err(error) if args.rustfmt && later.overrides.edition.is_none() => return Err(error),
            edition => edition.unwrap_or(packages::LATEST_EDITION),
        };
        Ok(Rustfmt::new(directory, edition, later.overrides.clone()))
    };
    Ok(named.into_iter().map(|file| (file.clone(), rustfmt_for(file))).collect())
}

fn jobs_of_packages(args: &Args, overrides: &Overrides) -> Result<Vec<Job>> {
    let here = env::current_dir()?.canonicalize()?;
    let shortened = |file: &Path| file.strip_prefix(&here).unwrap_or(file).to_owned();
    let (mut jobs, mut seen) = (Vec::new(), HashSet::new());
    for (root, edition) in args.selection.crate_roots()? {
        // As under `cargo fmt`, all of a crate's files have the settings of its root.
        let rustfmt = Rustfmt::new(packages::nearest_directory(&root)?, edition, overrides.clone());
        match rustfmt.files_of_crate(&root) {
            Err(error) => jobs.push((shortened(&root), Err(error))),
            Ok(files) => {
                for file in files.iter().filter(|file| seen.insert((*file).clone())) {
                    if args.rustfmt || may_hold_a_tree(file) {
                        jobs.push((shortened(file), Ok(rustfmt.clone())));
                    }
                }
            }
        }
    }
    Ok(jobs)
}

/// A file that cannot be read may, and is reported when its turn comes.
fn may_hold_a_tree(file: &Path) -> bool {
    let is_call = |rest: &str| rest.trim_start().starts_with(['!', '/']);
    fs::read_to_string(file).map_or(true, |text| text.split("bt").skip(1).any(is_call))
}

/// The text as it is written, and formatted.
fn format(file: &Path, rustfmt: &Rustfmt, is_whole: bool) -> Result<(String, String)> {
    let is_stdin = file == Path::new(STDIN);
    let written = if is_stdin { io::read_to_string(io::stdin()) } else { fs::read_to_string(file) };
    let written = written.context("cannot read it")?;
    // `rustfmt | cargo bt fmt -` hides rustfmt's failure, and an editor would save the nothing.
    ensure!(
        is_whole || !is_stdin || !written.is_empty(),
        "it is empty; in place of a pipe from rustfmt, use `cargo bt fmt --rustfmt -`"
    );
    let pieces = &mut Pieces::new(rustfmt)?;
    let format = if is_whole { rounds::whole_file } else { rounds::trees };
    let formatted = format(&written, pieces)?;
    Ok((written, formatted))
}

fn first_changed_line(old: &str, new: &str) -> Option<usize> {
    let same = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new);
    (old != new).then(|| 1 + same.filter(|(byte, _)| *byte == b'\n').count())
}
