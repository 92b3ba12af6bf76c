//! Formats a text again and again, until it stays as it is.

use std::{panic, thread};

use anyhow::{Result, bail};

use super::layout;
use super::pieces::Pieces;
use super::source::{self, Source};

/// A tree inside a tree changes the room that the outer one needs, and most settle in these rounds.
/// But one that fits on a line may be moved, for being so long, to where it does not fit, and be
/// moved back once it is broken. So later rounds only break trees. The number is even, to bring
/// such a tree back to where a run found it.
const JOINING_ROUNDS: usize = 4;
const MAX_ROUNDS: usize = 16;

/// Formats the trees, and nothing else.
pub fn trees(written: &str, pieces: &mut Pieces) -> Result<String> {
    on_large_stack(|| {
        Source::lex(written)?.check_grammar()?;
        settle(written, pieces)
    })
}

/// Formats the trees, and has rustfmt format the rest.
pub fn whole_file(written: &str, pieces: &mut Pieces) -> Result<String> {
    let is_crlf = written.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    // On standard input, rustfmt takes every file for one with LF.
    let setting = (is_crlf && pieces.keeps_line_ends).then_some("newline_style=Windows");
    on_large_stack(|| {
        let mut text = pieces.rustfmt.file(written, setting)?;
        // A tree that grows or shrinks can make rustfmt rewrap the expression around it.
        for _ in 0..JOINING_ROUNDS {
            let settled = settle(&text, pieces)
                // Lines have moved since, and the user has the original.
                .map_err(|error| settle(written, pieces).err().unwrap_or(error))?;
            if settled != text {
                text = pieces.rustfmt.file(&settled, setting)?;
            }
            if text == settled {
                break;
            }
        }
        Ok(text)
    })
}

fn on_large_stack(format: impl FnOnce() -> Result<String> + Send) -> Result<String> {
    thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(source::STACK);
        let formatted = parser.spawn_scoped(scope, format)?.join();
        formatted.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

fn settle(written: &str, pieces: &mut Pieces) -> Result<String> {
    let mut text = written.to_owned();
    for round in 0..MAX_ROUNDS {
        let (before, may_join) = (text.clone(), round < JOINING_ROUNDS);
        for depth in 0.. {
            let mut lay_out = |text| layout::trees(&Source::lex(text)?, depth, may_join, pieces);
            match lay_out(&text) {
                Ok(Some(formatted)) => text = formatted,
                Ok(None) => break,
                // Lines have moved since, and the user has the original.
                Err(error) => return Err(lay_out(written).err().unwrap_or(error)),
            }
        }
        if text == before {
            return Ok(text);
        }
    }
    bail!("the layout of a tree does not settle; mark it `#[rustfmt::skip]`")
}
