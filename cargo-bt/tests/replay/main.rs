//! `cargo bt replay` and `cargo bt watch`, run as a user would on what real recorders write.

mod bad_input;
mod browser;
mod filter;
mod links;
mod live;
mod samples;
mod server;
mod stream;
mod timeline;
mod trace;
mod trees;
mod values;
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

fn cargo_bt(subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
    command.args(["bt", subcommand]).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn command() -> Command {
    cargo_bt("replay")
}

fn finish(command: &mut Command, input: &[u8]) -> Replay {
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // It may refuse before it has read anything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    Replay { code: output.status.code(), stdout, stderr }
}

fn replay(dump: &[u8]) -> Replay {
    finish(command().arg("-"), dump)
}

fn watch(stream: &[u8]) -> Replay {
    finish(cargo_bt("watch").arg("-"), stream)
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

fn dump<const N: usize, const B: usize, const V: usize>(
    recorder: &FlightRecorder<N, B, V>,
    tree: Outline,
) -> Vec<u8> {
    let mut file = Vec::new();
    recorder.dump(tree, |bytes| file.write_all(bytes)).unwrap();
    file
}

fn bare_dump<const N: usize, const B: usize, const V: usize>(
    recorder: &FlightRecorder<N, B, V>,
) -> Vec<u8> {
    let mut file = Vec::new();
    recorder.dump_without_labels(|bytes| file.write_all(bytes)).unwrap();
    file
}

/// The lines of a timeline that are changes, without their padding.
fn changes(timeline: &str) -> Vec<&str> {
    timeline.lines().filter(|line| line.contains(" s  ")).map(str::trim_start).collect()
}
