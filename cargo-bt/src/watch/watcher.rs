//! Follows a link: its state, its run, and the lines that are printed for it.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::frames::{Frame, Splitter};
use super::run::Run;
use super::save::Saver;
use crate::replay::outline::Outline;
use crate::replay::timeline::{KNOWN_RUNNING, Timeline};
use crate::replay::{self, dump};

/// A stream has a frame every second, unless its device sleeps.
const SILENCE: Duration = Duration::from_secs(3);
/// After this many bytes without a frame, something else is on the link.
const NOISE: usize = 2_048;
const MOST_WARNINGS: usize = 100;
/// The times line up until this many seconds.
const WIDEST_SECONDS: u64 = 9_999;

#[derive(Serialize, PartialEq)]
#[serde(tag = "state", content = "reason", rename_all = "lowercase")]
pub enum Link {
    Waiting,
    Live,
    Silent,
    Dropped(String),
    Ended,
}

pub struct Watcher {
    pub link: Link,
    pub run: Option<Run>,
    /// Changes whenever a page must fetch the whole run again.
    pub edition: String,
    filter: String,
    outline: Option<(PathBuf, Outline)>,
    saver: Option<Saver>,
    splitter: Splitter,
    /// With how many changes it has printed, and whether their nodes had names.
    timeline: Option<(Timeline, usize, bool)>,
    last_frame: Instant,
    /// The first bytes, until a frame comes.
    noise: Vec<u8>,
    /// Each is given once.
    warnings: BTreeSet<String>,
}

impl Watcher {
    pub fn new(filter: String, outline: Option<(PathBuf, Outline)>, saver: Option<Saver>) -> Self {
        Self {
            link: Link::Waiting,
            run: None,
            edition: String::new(),
            filter,
            outline,
            saver,
            splitter: Splitter::default(),
            timeline: None,
            last_frame: Instant::now(),
            noise: Vec::new(),
            warnings: BTreeSet::new(),
        }
    }

    pub fn receive(&mut self, bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
        for frame in self.splitter.split(bytes) {
            match frame {
                Ok(frame) => self.accept(frame, out)?,
                Err(refusal) => self.warn(refusal),
            }
        }
        if self.run.is_none() && self.noise.len() < NOISE {
            self.noise.extend(bytes);
            if self.noise.starts_with(dump::MAGIC) {
                self.warn(
                    "this is a dump, and no stream; show it with `cargo bt replay`".to_owned(),
                );
            } else if self.noise.len() >= NOISE {
                let advice = "bytes arrive, but no frame of a stream; check the baud rate, and \
                              that nothing converts line ends";
                self.warn(advice.to_owned());
            }
        }
        self.print(out)
    }

    /// Notices silence, and keeps the dump. Only its first failure stops the watcher.
    pub fn keep_up(&mut self, out: &mut dyn Write) -> Result<()> {
        if self.link == Link::Live && self.last_frame.elapsed() > SILENCE {
            self.set_link(Link::Silent, out)?;
        }
        let Some((saver, run)) = self.saver.as_mut().zip(self.run.as_ref()) else { return Ok(()) };
        if saver.is_due() {
            let has_tried = saver.has_tried();
            match saver.save(&run.recording) {
                Err(error) if has_tried => self.warn(format!("{error:#}")),
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// For a link that has stopped, so all that waited for more is printed.
    pub fn set_link(&mut self, link: Link, out: &mut dyn Write) -> io::Result<()> {
        // A device that sleeps between ticks will go on with its outline.
        let has_news = |run: &&mut Run| link != Link::Silent || !run.recording.changes.is_empty();
        if let Some(run) = self.run.as_mut().filter(has_news) {
            run.stop_waiting();
        }
        self.print(out)?;
        match &link {
            Link::Silent => eprintln!("The link is silent: it is down, or the device sleeps."),
            Link::Dropped(reason) => eprintln!("The link has dropped ({reason})."),
            Link::Ended => self.print_end(out)?,
            Link::Waiting | Link::Live => {}
        }
        self.link = link;
        Ok(())
    }

    pub fn save(&mut self) -> Result<()> {
        let Some((saver, run)) = self.saver.as_mut().zip(self.run.as_mut()) else { return Ok(()) };
        run.stop_waiting();
        saver.save(&run.recording)
    }

    pub fn expect_a_stream(&self) -> Result<()> {
        ensure!(self.run.is_some(), "the input has ended without a frame of a stream");
        Ok(())
    }

    fn accept(&mut self, frame: Frame, out: &mut dyn Write) -> io::Result<()> {
        if !matches!(self.link, Link::Waiting | Link::Live) {
            eprintln!("The link is back.");
        }
        (self.link, self.last_frame) = (Link::Live, Instant::now());
        let mut run = match self.run.take_if(|run| run.recording.identity == frame.identity) {
            Some(run) => run,
            None => self.begin_run(&frame, out)?,
        };
        if let Err(error) = run.accept(frame) {
            self.warn(format!("{error:#}"));
        }
        run.check_readiness();
        self.run = Some(run);
        if let Some(saver) = &mut self.saver {
            saver.is_behind = true;
        }
        Ok(())
    }

    /// Ends the run of the tree before, if there was one.
    fn begin_run(&mut self, frame: &Frame, out: &mut dyn Write) -> io::Result<Run> {
        let mut run = Run::new(frame);
        if let Some(older) = &mut self.run {
            older.stop_waiting();
            self.print(out)?;
            self.print_end(out)?;
            writeln!(out, "\nThe device has restarted with another tree.\n")?;
            run.recording.warnings.push("the device has restarted with another tree".to_owned());
        }
        if let Some((saver, older)) = self.saver.as_ref().zip(self.run.as_ref()) {
            match saver.set_aside(&older.recording) {
                Ok(path) => eprintln!("The run of the tree before is in {}.", path.display()),
                Err(error) => self.warn(format!("{error:#}")),
            }
        }
        self.timeline = None;
        if let Some((path, outline)) = &self.outline {
            // That of a dump of version 1 fits the tree, but could not be saved with this run.
            let is_current = outline.fingerprint() == frame.identity.fingerprint;
            match replay::check_outline(outline, frame.identity, path, "the stream") {
                Ok(()) if is_current => run.recording.outline = Some(outline.clone()),
                Ok(()) => self.warn(format!("{} is of version 1; dump it again", path.display())),
                Err(error) => self.warn(error.to_string()),
            }
        }
        if run.recording.outline.is_none() && !frame.has_labels {
            run.recording.warnings.push(replay::NO_LABELS.to_owned());
            self.warn(format!("the stream: {}", replay::NO_LABELS));
        }
        Ok(run)
    }

    fn print(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(run) = self.run.as_mut().filter(|run| run.is_ready()) else { return Ok(()) };
        let (recording, has_outline) = (&run.recording, run.recording.outline.is_some());
        if self.timeline.as_ref().is_none_or(|&(_, _, was_named)| was_named != has_outline) {
            let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            self.edition = since_1970.as_nanos().to_string();
            if let Some(complaint) = replay::complaint_about(&self.filter, recording) {
                eprintln!("warning: {complaint}");
            }
        }
        let (timeline, printed, was_named) = match &mut self.timeline {
            Some(begun) => begun,
            none => {
                let widest = recording.end.max(WIDEST_SECONDS * u64::from(recording.identity.hz));
                let timeline = Timeline::new(recording, &self.filter, widest);
                if run.began_late {
                    write!(out, "Earlier changes were not received. ")?;
                    timeline.write_start(recording, KNOWN_RUNNING, out)?;
                }
                none.insert((timeline, 0, has_outline))
            }
        };
        if std::mem::replace(was_named, has_outline) != has_outline {
            timeline.filter_again(recording, &self.filter);
        }
        timeline.write_changes(recording, &recording.changes[*printed - run.first..], out)?;
        *printed = run.first + recording.changes.len();
        run.trim();
        Ok(())
    }

    fn print_end(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(((timeline, ..), run)) = self.timeline.as_ref().zip(self.run.as_ref()) else {
            return Ok(());
        };
        timeline.write_end(&run.recording, out)
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            eprintln!("warning: {warning}");
            self.warnings.insert(warning);
        }
    }
}
