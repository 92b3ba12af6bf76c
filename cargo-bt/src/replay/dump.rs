//! The format of `docs/dump-format.md`. No length in a dump is trusted: memory follows the bytes
//! that are there.

use anyhow::{Context, Result, bail, ensure};

use super::input::{Fnv, Input};
use super::outline::{Identity, Outline};
use super::reading::Reading;
use super::recording::{Change, Moment, Recording, drop_instant_halting};
use super::records::{self, Record};

/// How many bytes of a file are read.
pub const LIMIT: u64 = 32 << 20;
pub const VERSION: u32 = 2;
pub const MAGIC: &[u8] = b"\x89BTR\r\n\x1a\n";

const ERASED_FLASH: u8 = 0xff;

pub fn parse(bytes: &[u8]) -> Result<Recording> {
    let written = bytes.iter().rposition(|&byte| byte != ERASED_FLASH).map_or(0, |last| last + 1);
    ensure!(!bytes.is_empty(), "the file is empty");
    ensure!(written > 0, "the file holds only erased flash (`ff`), so no dump was written there");
    // A dump may end in that byte too, so the padding is left out only if the dump is not whole.
    let (recording, is_whole) = match parse_start(bytes) {
        Ok((_, false)) | Err(_) if written < bytes.len() => parse_start(&bytes[..written])?,
        parsed => parsed?,
    };
    let is_at_limit = written as u64 >= LIMIT;
    ensure!(is_whole || !is_at_limit, "the dump is larger than {} MiB", LIMIT >> 20);
    Ok(recording)
}

/// Also says whether the dump is whole.
fn parse_start(bytes: &[u8]) -> Result<(Recording, bool)> {
    let mut input = Input(bytes);
    let header = Header::read(&mut input)?;
    let mut recording = Recording {
        identity: header.identity,
        outline: None,
        start: header.start,
        end: header.start,
        initial: Moment::default(),
        changes: Vec::new(),
        warnings: Vec::new(),
    };
    let checksum = read_body(&header, &mut input, &mut recording)
        .and_then(|()| read_checksum(bytes, &mut input))
        .context("the dump is damaged")?;
    let is_whole = checksum.len() == 4;
    if is_whole {
        recording.end = header.end;
        if !input.0.is_empty() {
            recording.warnings.push("what follows the end of the dump is ignored".to_owned());
        }
    } else {
        // A dump that ends in its checksum is whole, so it was given too small an outline.
        ensure!(
            bytes
                .split_last_chunk()
                .is_none_or(|(rest, last)| Fnv::of(rest).to_le_bytes() != *last),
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
    drop_instant_halting(&mut recording.changes);
    Ok((recording, is_whole))
}

struct Header {
    version: u32,
    has_outline: u16,
    identity: Identity,
    record_bytes: usize,
    start: u64,
    end: u64,
}

impl Header {
    fn read(input: &mut Input<'_>) -> Result<Self> {
        let magic = input.up_to(MAGIC.len());
        if !MAGIC.starts_with(magic) {
            ensure!(
                !magic.starts_with(&MAGIC[..4]),
                "the dump's line ends were converted, which damages it; copy it as binary"
            );
            bail!(
                "not a flight recorder's dump; the file must begin with the first byte of one \
                 (`cargo bt watch` reads a stream)"
            );
        }
        let cut_header = "the dump is cut short within its header, so nothing can be replayed";
        let version = input.word().context(cut_header)?;
        ensure!(
            (1..=VERSION).contains(&version),
            "the dump has format version {version}, and this cargo-bt reads up to {VERSION}; \
             update it"
        );
        let header = Self::read_fields(version, input).context(cut_header)?;
        ensure!(
            header.identity.hz > 0,
            "the dump's clock has 0 counts a second; correct the recorder's `hz`"
        );
        Ok(header)
    }

    fn read_fields(version: u32, input: &mut Input<'_>) -> Option<Self> {
        Some(Self {
            version,
            has_outline: u16::from_le_bytes(input.array()?),
            identity: Identity {
                values: u16::from_le_bytes(input.array()?).into(),
                fingerprint: input.word()?,
                nodes: input.word()? as usize,
                hz: input.word()?,
            },
            record_bytes: input.word()? as usize,
            start: u64::from_le_bytes(input.array()?),
            end: u64::from_le_bytes(input.array()?),
        })
    }
}

/// Fills `recording` as far as the input goes.
fn read_body(header: &Header, input: &mut Input<'_>, recording: &mut Recording) -> Result<()> {
    let identity = header.identity;
    ensure!(
        header.has_outline <= 1 && identity.nodes > 0 && header.start <= header.end,
        "its header is impossible"
    );
    if header.has_outline == 1 {
        recording.outline = Outline::read(input, header.version, identity)?;
        if recording.outline.is_none() {
            input.0 = &[];
        }
    }
    let states = input.up_to(identity.nodes);
    let values = (0..identity.values).map_while(|_| Reading::read(input));
    let values = values.collect::<Result<Vec<_>>>()?;
    if (states.len(), values.len()) != (identity.nodes, identity.values) {
        return Ok(());
    }
    let states = states.iter().map(|&code| records::state(code)).collect::<Result<_>>()?;
    recording.initial = Moment { states, values, ahead: 0 };

    let mut left = Input(input.up_to(header.record_bytes));
    let is_whole = left.0.len() == header.record_bytes;
    while !left.0.is_empty() {
        match records::read(&mut left, identity).transpose()? {
            Some(Record::TimePasses(counts)) => {
                let time = recording.end.checked_add(counts).filter(|&time| time <= header.end);
                recording.end = time.context("a change comes after its end")?;
            }
            Some(Record::Change(news)) => {
                recording.changes.push(Change { time: recording.end, news });
            }
            None if left.0.is_empty() && !is_whole => {}
            None => bail!("a record has no end"),
        }
    }
    Ok(())
}

/// Checks as much of it as there is, since a dump that lost a byte looks like one cut short.
fn read_checksum<'a>(dump: &[u8], input: &mut Input<'a>) -> Result<&'a [u8]> {
    let expected = Fnv::of(&dump[..dump.len() - input.0.len()]).to_le_bytes();
    let checksum = input.up_to(expected.len());
    ensure!(expected.starts_with(checksum), "its checksum is wrong");
    Ok(checksum)
}

/// A dump of a recording that came from a stream.
pub fn write(recording: &Recording) -> Result<Vec<u8>> {
    let (mut body, mut time) = (Vec::new(), recording.start);
    for change in &recording.changes {
        if change.time != time {
            records::write_time(change.time - time, &mut body);
            time = change.time;
        }
        records::write(&change.news, &mut body);
    }
    let Recording { identity, outline, initial, .. } = recording;
    let mut dump = [MAGIC, &VERSION.to_le_bytes()].concat();
    dump.extend(u16::from(outline.is_some()).to_le_bytes());
    dump.extend(u16::try_from(identity.values)?.to_le_bytes());
    let (nodes, record_bytes) = (identity.nodes.try_into()?, body.len().try_into()?);
    dump.extend(
        [identity.fingerprint, nodes, identity.hz, record_bytes].map(u32::to_le_bytes).concat(),
    );
    let start = initial.clock(recording.start);
    dump.extend([start, start + (recording.end - recording.start)].map(u64::to_le_bytes).concat());
    dump.extend(outline.iter().flat_map(Outline::bytes));
    dump.extend(initial.states.iter().map(|&state| state as u8));
    dump.extend(initial.values.iter().flat_map(Reading::bytes));
    dump.extend(body);
    dump.extend(Fnv::of(&dump).to_le_bytes());
    Ok(dump)
}
