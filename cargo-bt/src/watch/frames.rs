//! Finds the frames of `docs/stream-format.md` among a link's bytes.

use crc::{CRC_32_ISO_HDLC, Crc};

use crate::replay::dump::VERSION;
use crate::replay::input::Input;
use crate::replay::outline::Identity;
use crate::replay::reading::Reading;
use crate::replay::recording::{News, State};
use crate::replay::records::{self, Record};

/// A tree with more is refused, since each takes memory before any of them has been received.
pub const MOST_NODES: usize = 100_000;
/// Leaves room for the sums of times, and for a record's code beside one.
pub const LATEST_TIME: u64 = 1 << 60;

static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const LONGEST_FRAME: usize = 255;
const HAS_LABELS: u32 = 1;
const WAS_OVERTAKEN: u32 = 2;

/// Its times are those of the device's clock.
pub struct Frame {
    pub identity: Identity,
    pub has_labels: bool,
    /// The ring has overwritten changes that were yet to be sent.
    pub was_overtaken: bool,
    /// How many bytes of records the recorder had made before these, and with them. They wrap.
    pub positions: [u32; 2],
    /// Whether these are all the changes up to `now`.
    pub is_up_to_date: bool,
    /// The time of the last change before these.
    pub time: u64,
    pub now: u64,
    /// States and values before these changes.
    pub states: Vec<(usize, State)>,
    pub values: Vec<(usize, Reading)>,
    /// Some bytes of the outline, and their offset in it.
    pub outline: (usize, Vec<u8>),
    pub changes: Vec<(u64, News)>,
}

/// A frame with a good checksum that this program cannot use.
pub type Refusal = String;

/// Keeps the bytes since the last zero.
#[derive(Default)]
pub struct Splitter(Vec<u8>);

impl Splitter {
    /// The frames that end in `bytes`. Anything else is noise.
    pub fn split(&mut self, bytes: &[u8]) -> Vec<Result<Frame, Refusal>> {
        let mut frames = Vec::new();
        for piece in bytes.split_inclusive(|&byte| byte == 0) {
            if self.0.len() <= LONGEST_FRAME {
                self.0.extend(piece);
            }
            if piece.ends_with(&[0]) {
                frames.extend(checked(&mut self.0).map(parse));
                self.0.clear();
            }
        }
        frames
    }
}

fn checked(encoded: &mut [u8]) -> Option<&[u8]> {
    if encoded.len() > LONGEST_FRAME {
        return None;
    }
    let mut decoded = [0; LONGEST_FRAME];
    let length = corncobs::decode_buf(encoded, &mut decoded).ok()?;
    encoded[..length].copy_from_slice(&decoded[..length]);
    let (body, checksum) = encoded[..length].split_last_chunk()?;
    (!body.is_empty() && CHECKSUM.checksum(body).to_le_bytes() == *checksum).then_some(body)
}

fn parse(body: &[u8]) -> Result<Frame, Refusal> {
    let version = body[0];
    if u32::from(version) != VERSION {
        return Err(format!(
            "the stream has format version {version}, and this cargo-bt reads {VERSION}; update it"
        ));
    }
    let frame = read(body).ok_or("the stream has a frame that no flight recorder writes")?;
    match frame.identity {
        Identity { hz: 0, .. } => {
            Err("the stream's clock has 0 counts a second; correct the recorder's `hz`".to_owned())
        }
        Identity { nodes, .. } if nodes > MOST_NODES => {
            Err(format!("the stream's tree has {nodes} nodes, and the limit is {MOST_NODES}"))
        }
        _ => Ok(frame),
    }
}

fn read(body: &[u8]) -> Option<Frame> {
    let (&records_begin, body) = body.split_last()?;
    let (head, records) = body.split_at_checked(records_begin.into())?;
    let mut input = Input(head);
    let mut number = || u32::try_from(input.number()?).ok();
    let [_version, flags, fingerprint] = [number()?, number()?, number()?];
    let (nodes, values) = (number()? as usize, usize::from(u16::try_from(number()?).ok()?));
    let [hz, position, waiting] = [number()?, number()?, number()?];
    let mut wide = || Some(u64::from(number()?) | u64::from(number()?) << 32);
    let (time, since) = (wide()?, wide()?);
    let place = number()? as usize;

    let length = u32::try_from(records.len()).ok()?;
    let mut frame = Frame {
        identity: Identity { fingerprint, nodes, values, hz },
        has_labels: flags & HAS_LABELS != 0,
        was_overtaken: flags & WAS_OVERTAKEN != 0,
        positions: [position, position.wrapping_add(length)],
        is_up_to_date: waiting == length,
        time,
        now: time.checked_add(since).filter(|&now| now < LATEST_TIME && nodes > 0)?,
        states: Vec::new(),
        values: Vec::new(),
        outline: (0, Vec::new()),
        changes: Vec::new(),
    };
    frame.read_description(place, input)?;
    frame.read_changes(Input(records))?;
    Some(frame)
}

impl Frame {
    fn read_description(&mut self, mut place: usize, mut input: Input<'_>) -> Option<()> {
        let Identity { nodes, values, .. } = self.identity;
        while !input.0.is_empty() {
            match place.checked_sub(nodes) {
                None => self.states.push((place, State::from_code(input.up_to(1)[0])?)),
                Some(slot) if slot < values => {
                    self.values.push((slot, Reading::read(&mut input)?.ok()?));
                }
                Some(past) => self.outline = (past - values, input.up_to(usize::MAX).to_vec()),
            }
            place = place.checked_add(1)?;
        }
        Some(())
    }

    fn read_changes(&mut self, mut input: Input<'_>) -> Option<()> {
        let mut time = self.time;
        while !input.0.is_empty() {
            match records::read(&mut input, self.identity)?.ok()? {
                Record::TimePasses(counts) => {
                    time = time.checked_add(counts).filter(|&time| time <= self.now)?;
                }
                Record::Change(news @ (News::Node { .. } | News::Value { .. })) => {
                    self.changes.push((time, news));
                }
                Record::Change(_) => return None,
            }
        }
        Some(())
    }

    /// The earliest time that it says anything of.
    pub fn first_time(&self) -> u64 {
        let without_changes = if self.is_up_to_date { self.now } else { self.time };
        self.changes.first().map_or(without_changes, |&(time, _)| time)
    }
}
