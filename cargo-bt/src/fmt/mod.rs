//! `cargo bt fmt`: lays out the nodes of every `bt!`, and has rustfmt write the Rust in them.

mod files;
mod layout;
mod rustfmt;
mod source;
mod stand_ins;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fmt, fs, panic, thread};

use anyhow::{Context, anyhow};

use files::Editions;
use rustfmt::Rustfmt;
use source::Source;

/// A tree inside a tree changes the room that the outer one needs. They settle within a few rounds.
const MAX_ROUNDS: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// Change nothing; list the files that need formatting, and fail if there are any
    #[arg(long)]
    check: bool,
    /// The files to format, or `-` to read standard input and write standard output [default: the
    /// package]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let files = if args.files.is_empty() { files::of_package()? } else { args.files.clone() };
    let mut editions = Editions::default();
    let mut code = ExitCode::SUCCESS;
    for file in &files {
        let is_stdin = file.as_os_str() == "-";
        let name = if is_stdin { "<stdin>".into() } else { file.display().to_string() };
        match format_file(file, args.check, &mut editions) {
            Ok(Some(line)) => {
                code = ExitCode::FAILURE;
                // A reader that has left must not turn the failure into a success.
                writeln!(io::stdout(), "{name}:{line}: this tree is not formatted").ok();
            }
            Ok(None) => {}
            Err(error) if crate::is_closed_pipe(&error) => return Err(error),
            Err(error) => {
                code = ExitCode::FAILURE;
                match error.downcast_ref() {
                    Some(Mistake { line, message }) => eprintln!("error: {name}:{line}: {message}"),
                    None => eprintln!("error: {name}: {error:#}"),
                }
            }
        }
    }
    Ok(code)
}

/// With `check`, gives the first line that would change.
fn format_file(file: &Path, check: bool, editions: &mut Editions) -> anyhow::Result<Option<usize>> {
    let is_stdin = file.as_os_str() == "-";
    let written = if is_stdin { io::read_to_string(io::stdin()) } else { fs::read_to_string(file) };
    let written = written.context("cannot read it")?;
    let directory = files::nearest_directory(file)?;
    let formatted = format_with(&written, &mut Rustfmt::new(&directory, editions.of(&directory))?)?;
    if check {
        let same = written.bytes().zip(formatted.bytes()).take_while(|(old, new)| old == new);
        return Ok(
            (formatted != written).then(|| 1 + same.filter(|(byte, _)| *byte == b'\n').count())
        );
    }
    if is_stdin {
        crate::files::to_stdout(|out| out.write_all(formatted.as_bytes()))?;
    } else if formatted != written {
        crate::files::replace(file, formatted)?;
    }
    Ok(None)
}

/// Formats whole files and their trees, in the style that holds at `place`, which need not exist.
pub fn format_sources(texts: &[String], place: &Path) -> anyhow::Result<Vec<String>> {
    let directory = files::nearest_directory(place)?;
    let mut rustfmt = Rustfmt::new(&directory, Editions::default().of(&directory))?;
    texts.iter().map(|text| format_with(&rustfmt.file(text)?, &mut rustfmt)).collect()
}

fn format_with(text: &str, rustfmt: &mut Rustfmt) -> anyhow::Result<String> {
    thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(source::STACK);
        let formatted = parser.spawn_scoped(scope, || settle(text, rustfmt))?.join();
        formatted.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

fn settle(written: &str, rustfmt: &mut Rustfmt) -> anyhow::Result<String> {
    let original = Source::lex(written)?;
    original.check_grammar()?;
    let mut text = written.to_owned();
    for _ in 0..MAX_ROUNDS {
        let before = text.clone();
        for depth in 0.. {
            match layout::trees(&Source::lex(&text)?, depth, rustfmt) {
                Ok(Some(formatted)) => text = formatted,
                Ok(None) => break,
                // Lines have moved since, and the user has the original.
                Err(error) => {
                    return Err(layout::trees(&original, depth, rustfmt).err().unwrap_or(error));
                }
            }
        }
        if text == before {
            return Ok(text);
        }
    }
    Err(anyhow!("the layout of a tree does not settle; mark it `#[rustfmt::skip]`"))
}

/// Why a file does not parse.
#[derive(Debug)]
struct Mistake {
    line: usize,
    message: String,
}

impl From<syn::Error> for Mistake {
    fn from(error: syn::Error) -> Self {
        Self { line: error.span().start().line, message: error.to_string() }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for Mistake {}
