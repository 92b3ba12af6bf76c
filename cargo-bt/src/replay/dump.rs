//! Reads the format of `docs/dump-format.md`. No length in a dump is trusted: memory follows the
//! bytes that are there.

use std::str;

use anyhow::{Context, Result, bail, ensure};

use super::outline::{Entry, Outline};
use super::recording::{Change, Recording, State};

/// How many bytes of a file are read.
pub const LIMIT: u64 = 32 << 20;

const MAGIC: &[u8] = b"\x89BTR\r\n\x1a\n";
const END_OF_TEXT: u8 = 0xff;
const TIME_PASSES: u8 = 0;

pub fn parse(bytes: &[u8]) -> Result<Recording> {
    ensure!(!bytes.is_empty(), "the file is empty");
    let mut input = Input(bytes);
    let magic = input.up_to(MAGIC.len());
    if !MAGIC.starts_with(magic) {
        ensure!(
            !magic.starts_with(&MAGIC[..4]),
            "the dump's line ends were converted, which damages it; copy it as binary"
        );
        bail!("not a flight recorder's dump; the file must begin with the first byte of one");
    }
    let cut_header = "the dump is cut short within its header, so nothing can be replayed";
    match input.word().context(cut_header)? {
        1 => {}
        version => bail!(
            "the dump has format version {version}, and this cargo-bt reads version 1; update it"
        ),
    }
    let header = Header::read(&mut input).context(cut_header)?;
    ensure!(header.hz > 0, "the dump's clock has 0 counts a second; correct the recorder's `hz`");

    let mut recording = header.empty_recording();
    let checksum = read_body(&header, &mut input, &mut recording)
        .and_then(|()| read_checksum(bytes, &mut input))
        .context("the dump is damaged")?;
    if checksum.len() == 4 {
        recording.end = header.end;
        if !input.0.is_empty() {
            recording.warnings.push("what follows the end of the dump is ignored".to_owned());
        }
    } else {
        ensure!((bytes.len() as u64) < LIMIT, "the dump is larger than {} MiB", LIMIT >> 20);
        // A dump that ends in its checksum is whole, so it was given too small an outline.
        ensure!(
            bytes.split_last_chunk().is_none_or(|(rest, last)| fnv(rest).to_le_bytes() != *last),
            "the dump is damaged: its outline is not that of the recorded tree"
        );
        recording.warnings.push(format!(
            "the dump is cut short after {} bytes, so it may lack its last changes, and its \
             checksum could not be checked",
            bytes.len()
        ));
    }
    if let Some(first) = recording.changes.first().filter(|_| !recording.has_wrapped()) {
        recording.start = first.time;
    }
    recording.drop_instant_halting();
    Ok(recording)
}

struct Header {
    has_outline: u32,
    fingerprint: u32,
    nodes: usize,
    hz: u32,
    record_bytes: usize,
    start: u64,
    end: u64,
}

impl Header {
    fn read(input: &mut Input<'_>) -> Option<Self> {
        Some(Self {
            has_outline: input.word()?,
            fingerprint: input.word()?,
            nodes: input.word()? as usize,
            hz: input.word()?,
            record_bytes: input.word()? as usize,
            start: u64::from_le_bytes(input.array()?),
            end: u64::from_le_bytes(input.array()?),
        })
    }

    fn empty_recording(&self) -> Recording {
        Recording {
            fingerprint: self.fingerprint,
            node_count: self.nodes,
            outline: None,
            hz: self.hz,
            start: self.start,
            end: self.start,
            initial: Vec::new(),
            changes: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

/// Fills `recording` as far as the input goes.
fn read_body(header: &Header, input: &mut Input<'_>, recording: &mut Recording) -> Result<()> {
    ensure!(
        header.has_outline <= 1 && header.nodes > 0 && header.start <= header.end,
        "its header is impossible"
    );
    if header.has_outline == 1 {
        let before = input.0;
        let entries = (0..header.nodes).map_while(|_| read_entry(input));
        let entries = entries.collect::<Result<Vec<_>>>()?;
        if entries.len() < header.nodes {
            input.0 = &[];
            return Ok(());
        }
        ensure!(
            fnv(&before[..before.len() - input.0.len()]) == header.fingerprint,
            "its outline is not that of the recorded tree"
        );
        recording.outline = Some(Outline::new(&entries)?);
    }
    let states = input.up_to(header.nodes);
    if states.len() == header.nodes {
        recording.initial = states.iter().map(|&code| state(code)).collect::<Result<_>>()?;
    }

    let mut records = Input(input.up_to(header.record_bytes));
    let is_whole = records.0.len() == header.record_bytes;
    while !records.0.is_empty() {
        match records.number() {
            Some(record) => apply(record, header, recording)?,
            None if records.0.is_empty() && !is_whole => {}
            None => bail!("a record has no end"),
        }
    }
    Ok(())
}

/// Gives `None` where the input ends.
fn read_entry<'a>(input: &mut Input<'a>) -> Option<Result<Entry<'a>>> {
    let depth = u16::from_le_bytes(input.array()?);
    let mut texts = [""; 5];
    for text in &mut texts {
        match str::from_utf8(input.until(END_OF_TEXT)?) {
            Ok(read) => *text = read,
            Err(error) => return Some(Err(error).context("a label is not text")),
        }
    }
    Some(Ok((depth.into(), texts)))
}

fn apply(record: u64, header: &Header, recording: &mut Recording) -> Result<()> {
    let (code, value) = ((record & 7) as u8, record >> 3);
    if code == TIME_PASSES {
        let time = recording.end.checked_add(value).filter(|&time| time <= header.end);
        recording.end = time.context("a change comes after its end")?;
    } else {
        let node = u32::try_from(value).ok().filter(|&node| (node as usize) < header.nodes);
        let node = node.with_context(|| format!("its tree has no node {value}"))?;
        recording.changes.push(Change { time: recording.end, node, state: state(code)? });
    }
    Ok(())
}

fn state(code: u8) -> Result<State> {
    State::from_code(code).with_context(|| format!("no state has the code {code}"))
}

/// Checks as much of it as there is, since a dump that lost a byte looks like one cut short.
fn read_checksum<'a>(dump: &[u8], input: &mut Input<'a>) -> Result<&'a [u8]> {
    let expected = fnv(&dump[..dump.len() - input.0.len()]).to_le_bytes();
    let checksum = input.up_to(expected.len());
    ensure!(expected.starts_with(checksum), "its checksum is wrong");
    Ok(checksum)
}

/// 32-bit FNV-1a.
fn fnv(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The bytes that are left.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn up_to(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        taken
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.up_to(N).try_into().ok()
    }

    fn word(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn until(&mut self, end: u8) -> Option<&'a [u8]> {
        let taken = self.up_to(self.0.iter().position(|&byte| byte == end)?);
        self.up_to(1);
        Some(taken)
    }

    fn number(&mut self) -> Option<u64> {
        leb128::read::unsigned(&mut self.0).ok()
    }
}
