//! What a stream adds to the flash of a recorded tree, and how fast the watcher reads one.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Command;

use anyhow::{Result, ensure};
use bt_core::Tree;
use bt_core::observe::{FlightRecorder, Stream};
use wait4::Wait4;
use xshell::{Shell, cmd};

use crate::flash::Scales;
use crate::sample;
use crate::table::{Report, Target, float};

const LIMIT: f64 = 1_000.0;

/// The vacuum cleaner as `Vacuum`, for a tree `Ours` with this root.
fn hosted(root: &str) -> String {
    let vacuum = sample::VACUUM.replace("Ours", "Vacuum");
    let ours = format!("pub const tree Ours for World {{ {root} }}");
    format!("{vacuum}bt_core::bt! {{ {ours} }}\n")
}

/// A tree with a recorder. The last arguments are the starts of calls, up to their sinks.
fn recorded(tree: &str, values: usize, dump: &str, drain: Option<&str>) -> String {
    let drain =
        drain.map(|call| format!("self.1.{call} |bytes| black_box(bytes).len() & black_box(1));"));
    let drain = drain.unwrap_or_default();
    format!(
        "{tree}
use bt_core::observe::{{FlightRecorder, Stream}};
use bt_core::{{Status, Tree}};
use core::hint::black_box;
const NODES: usize = Ours::NODE_COUNT;
pub struct Sample(Ours, FlightRecorder<NODES, 1024, {values}>, #[allow(dead_code)] Stream<NODES, {values}>);
pub const NEW: Sample = Sample(Ours::new(), FlightRecorder::new(&Ours::new(), 1_000), Stream::new());
impl machines::Machine for Sample {{
    fn tick(&mut self, world: &mut World) -> Status {{
        let recorder = self.1.at(world.millis);
        let status = self.0.tick_observed(world, recorder);
        {drain}
        status
    }}
    fn halt(&mut self, world: &mut World) {{
        let recorder = self.1.at(world.millis);
        self.0.halt_observed(world, recorder);
        _ = self.1.{dump} |bytes| black_box(bytes).first().map(drop).ok_or(()));
    }}
}}
"
    )
}

pub fn flash(shell: &Shell, report: &mut Report) -> Result<()> {
    let scales = Scales::new(shell)?;
    let with_labels = ("dump(self.0.outline(),", "drain(&mut self.2, self.0.outline(),");
    let without_labels = ("dump_without_labels(", "drain_without_labels(&mut self.2,");
    let watched = hosted(
        "Watch(millis = |w| w.millis, is_late = |w| w.millis > 9_000) { SubTree(Vacuum::new()) }",
    );
    report.table("Flash that a stream adds on Cortex-M0", &["Stream", "Bytes", "Target"]);
    for (label, tree, values, (dump, drain)) in [
        ("With labels", sample::VACUUM, 0, with_labels),
        ("Without labels", sample::VACUUM, 0, without_labels),
        ("With labels and two values", &watched, 2, with_labels),
    ] {
        let dumped = scales.weigh(&format!("dump {label}"), &recorded(tree, values, dump, None))?;
        let streamed =
            scales.weigh(&format!("stream {label}"), &recorded(tree, values, dump, Some(drain)))?;
        #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a size")]
        report.bytes(label, (streamed.bytes - dumped.bytes) as usize, Target::Enforced(LIMIT));
    }

    let columns = ["Tick", "With", "Without", "Ratio", "Target"];
    report.table("Flash of a tree with a `Watch` on Cortex-M0, in bytes", &columns);
    let with = scales.weigh("watched", &sample::written(&watched))?;
    let without = scales.weigh("unwatched", &sample::written(&hosted("SubTree(Vacuum::new())")))?;
    report.ratio("Plain", [with.bytes, without.bytes], Target::Enforced(1.0));
    Ok(())
}

mod busy {
    use bt_core::prelude::*;

    /// Its leaves take turns, so each tick has changes.
    fn work(count: &mut u32) -> Status {
        *count += 1;
        [Status::Running, Status::Success, Status::Running, Status::Failure, Status::Success]
            [*count as usize % 5]
    }

    bt! {
        tree Job for u32 { Retry(2) { Sequence { "Reach": Action(work), "Grip": Action(work) } } }
    }
    bt! {
        pub tree Cell for u32 {
            ParallelAll { SubTree(Job::new()), SubTree(Job::new()), SubTree(Job::new()) }
        }
    }
}

/// `cargo bt watch` prints and saves a long stream, in a release build.
pub fn watcher(shell: &Shell, report: &mut Report) -> Result<()> {
    const TICKS: u32 = 1_000_000;
    let (mut tree, mut count, mut bytes) = (busy::Cell::new(), 0, Vec::new());
    let mut recorder = FlightRecorder::<{ busy::Cell::NODE_COUNT }, 1_024>::new(&tree, 1_000);
    let mut stream = Stream::new();
    for now in 0..TICKS {
        let _ = tree.tick_observed(&mut count, recorder.at(now));
        recorder.drain(&mut stream, tree.outline(), |more| {
            bytes.extend(more);
            more.len()
        });
    }
    let [input, lines, dump] = ["bts", "txt", "btr"]
        .map(|end| shell.current_dir().join("target/measured/watched").with_extension(end));
    shell.write_file(&input, std::mem::take(&mut bytes))?;

    cmd!(shell, "cargo build -q --locked --release --manifest-path ../cargo-bt/Cargo.toml")
        .run()?;
    let mut watch = Command::new(shell.current_dir().join("target/release/cargo-bt"));
    watch.args(["bt", "watch", "-", "--save"]).arg(dump);
    let ended = watch.stdin(File::open(input)?).stdout(File::create(&lines)?).spawn()?.wait4()?;
    ensure!(ended.status.success(), "the watcher failed");
    let printed = BufReader::new(File::open(&lines)?).lines().map_while(Result::ok);
    let changes = printed.filter(|line| line.contains(" s  ")).count();
    shell.remove_path(lines)?;

    let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    report.table(
        &format!("`cargo bt watch` over {changes} changes"),
        &["Figure", "Measured", "Target"],
    );
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a short time")]
    report.bytes(
        "CPU nanoseconds a change",
        (seconds * 1e9 / float(changes)) as usize,
        Target::Shown(10_000.0),
    );
    report.bytes("Peak memory, in MiB", usize::try_from(ended.rusage.maxrss >> 20)?, Target::None);
    Ok(())
}
