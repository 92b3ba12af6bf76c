//! `cargo bt replay`, run as a user would on what real recorders dump.

mod bad_input;
mod browser;
mod samples;
mod timeline;
mod trees;
mod wrapping;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bt_core::observe::FlightRecorder;
use bt_core::outline::Outline;

#[derive(Debug)]
struct Replay {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Replay {
    /// What it printed, with no complaint.
    #[track_caller]
    fn timeline(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    #[track_caller]
    fn assert_refused(self, cause: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(1), ""), "{self:?}");
        assert!(self.stderr.contains("error: ") && self.stderr.contains(cause), "{self:?}");
    }
}

fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
    command.args(["bt", "replay"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &[u8]) -> Replay {
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    Replay { code: output.status.code(), stdout, stderr }
}

fn replay(dump: &[u8]) -> Replay {
    finish(command().arg("-"), dump)
}

fn replay_with(dump: &[u8], option: &str, path: &Path) -> Replay {
    finish(command().args(["-", option]).arg(path), dump)
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("replay-{name}"))
}

fn saved(name: &str, dump: &[u8]) -> PathBuf {
    fs::write(scratch(name), dump).unwrap();
    scratch(name)
}

fn dump<const N: usize, const B: usize>(recorder: &FlightRecorder<N, B>, tree: Outline) -> Vec<u8> {
    let mut file = Vec::new();
    recorder.dump(tree, |bytes| file.write_all(bytes)).unwrap();
    file
}

fn bare_dump<const N: usize, const B: usize>(recorder: &FlightRecorder<N, B>) -> Vec<u8> {
    let mut file = Vec::new();
    recorder.dump_without_labels(|bytes| file.write_all(bytes)).unwrap();
    file
}

/// The lines of a timeline that are changes, without their padding.
fn changes(timeline: &str) -> Vec<&str> {
    timeline.lines().filter(|line| line.contains(" s  ")).map(str::trim_start).collect()
}
