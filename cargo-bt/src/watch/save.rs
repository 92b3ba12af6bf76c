//! Keeps a dump of the run, which is whole whenever the watcher ends.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::files;
use crate::replay::dump;
use crate::replay::recording::Recording;

const INTERVAL: Duration = Duration::from_secs(1);

pub struct Saver {
    path: PathBuf,
    /// When it last tried.
    last: Option<Instant>,
    pub is_behind: bool,
}

impl Saver {
    pub fn new(path: PathBuf) -> Self {
        Self { path, last: None, is_behind: false }
    }

    pub fn has_tried(&self) -> bool {
        self.last.is_some()
    }

    pub fn is_due(&self) -> bool {
        self.is_behind && self.last.is_none_or(|last| last.elapsed() >= INTERVAL)
    }

    pub fn save(&mut self, recording: &Recording) -> Result<()> {
        let outcome = write(&self.path, recording);
        (self.last, self.is_behind) = (Some(Instant::now()), outcome.is_err());
        outcome
    }

    /// A dump holds one tree, so that of an earlier one gets a free name such as `run.1.btr`.
    pub fn set_aside(&self, recording: &Recording) -> Result<PathBuf> {
        let extension = self.path.extension().unwrap_or("btr".as_ref()).to_string_lossy();
        let mut names =
            (1..=u32::MAX).map(|n| self.path.with_extension(format!("{n}.{extension}")));
        let free = names.find(|name| !name.exists()).context("no name is free")?;
        write(&free, recording).map(|()| free)
    }
}

fn write(path: &Path, recording: &Recording) -> Result<()> {
    files::replace(path, dump::write(recording)?)
}
