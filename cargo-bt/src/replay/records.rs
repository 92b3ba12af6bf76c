//! The records of `docs/dump-format.md`, which streams carry too.

use anyhow::{Context, Result, bail};

use super::input::Input;
use super::outline::Identity;
use super::reading::Reading;
use super::recording::{Loss, News, State};

const CODE_BITS: u32 = 3;
/// A code that has these bits in its low three goes on for two more.
const LONG: u8 = 6;
const LONG_CODE_BITS: u32 = 5;

const TIME_PASSES: u8 = 0;
const VALUE: u8 = 7;
/// Only `cargo bt watch` writes it. Its value is a `Loss`, or one of the next two.
const NOTE: u8 = 30;
const RESTART: u64 = 2;
const FOUND: u64 = 3;

pub enum Record {
    TimePasses(u64),
    Change(News),
}

/// Gives `None` where the input ends.
pub fn read(input: &mut Input<'_>, identity: Identity) -> Option<Result<Record>> {
    let news = match split(input.number()?) {
        (TIME_PASSES, counts) => return Some(Ok(Record::TimePasses(counts))),
        (VALUE, slot) => Reading::read(input)?.and_then(|reading| {
            Ok(News::Value { slot: index(slot, identity.values, "value")?, reading })
        }),
        (NOTE, RESTART) => Ok(News::Restart { clock: input.number()? }),
        (NOTE, FOUND) => node_and_state(split(input.number()?), identity)
            .map(|(node, state)| News::Found { node, state }),
        (NOTE, loss) => ([Loss::SlowLink, Loss::Damage].into_iter())
            .find(|&known| known as u64 == loss)
            .map(News::Lost)
            .with_context(|| format!("no note has the number {loss}")),
        other => node_and_state(other, identity).map(|(node, state)| News::Node { node, state }),
    };
    Some(news.map(Record::Change))
}

pub fn write_time(counts: u64, out: &mut Vec<u8>) {
    write_number(join(TIME_PASSES, counts), out);
}

pub fn write(news: &News, out: &mut Vec<u8>) {
    match *news {
        News::Node { node, state } => write_number(join(state as u8, node as u64), out),
        News::Found { node, state } => {
            write_number(join(NOTE, FOUND), out);
            write_number(join(state as u8, node as u64), out);
        }
        News::Value { slot, ref reading } => {
            write_number(join(VALUE, slot as u64), out);
            out.extend(reading.bytes());
        }
        News::Lost(loss) => write_number(join(NOTE, loss as u64), out),
        News::Restart { clock } => {
            write_number(join(NOTE, RESTART), out);
            write_number(clock, out);
        }
    }
}

pub fn state(code: u8) -> Result<State> {
    State::from_code(code).with_context(|| format!("no state has the code {code}"))
}

fn node_and_state((code, node): (u8, u64), identity: Identity) -> Result<(usize, State)> {
    Ok((index(node, identity.nodes, "node")?, state(code)?))
}

fn index(value: u64, count: usize, of: &str) -> Result<usize> {
    match usize::try_from(value) {
        Ok(index) if index < count => Ok(index),
        _ => bail!("its tree has no {of} {value}"),
    }
}

fn code_bits(code: u8) -> u32 {
    if code & ((1 << CODE_BITS) - 1) == LONG { LONG_CODE_BITS } else { CODE_BITS }
}

fn split(record: u64) -> (u8, u64) {
    let [low, ..] = record.to_le_bytes();
    (low & ((1 << code_bits(low)) - 1), record >> code_bits(low))
}

fn join(code: u8, value: u64) -> u64 {
    value << code_bits(code) | u64::from(code)
}

fn write_number(number: u64, out: &mut Vec<u8>) {
    leb128::write::unsigned(out, number).expect("a `Vec` takes any write");
}
