//! What a tree costs to compile, measured on a crate that holds nothing else.

use anyhow::{Context, Result};
use shapes::Shape;
use xshell::Shell;

use crate::code_size;
use crate::sample::{self, Cost};
use crate::table::{Report, Target, float};

const DECORATORS: &str = "
use bt_core::{Child, Decorator, Status};
pub struct Once;
impl Decorator<World> for Once {
    fn on_running(&mut self, child: &mut impl Child<World>, w: &mut World) -> Status { child.tick(w) }
}
pub struct Thrice;
impl Decorator<World> for Thrice {
    fn on_running(&mut self, child: &mut impl Child<World>, w: &mut World) -> Status {
        if child.tick(w) == Status::Running { child.halt(w) }
        if child.tick(w) == Status::Running { child.halt(w) }
        child.tick(w)
    }
}
";

const ASYNC: &str = "Async(|_| core::future::pending::<()>())";
const RELEASE: [&str; 3] = ["-p", "sample", "--release"];
const GROWTH: [&str; 5] = ["Case", "Larger", "Smaller", "Ratio", "Target"];

/// Code size as a tree grows wider and deeper.
pub fn growth(shell: &Shell, report: &mut Report) -> Result<()> {
    let size = |shape: Shape| {
        sample::build(shell, "build", &RELEASE, &(tree(&shape) + DECORATORS))?;
        code_size::of_library(&shell.read_binary_file("target/release/libsample.rlib")?).map(float)
    };
    report.table("Code size on the host, in bytes", &GROWTH);
    let sizes = [size(shapes::missions(1_000))?, size(shapes::missions(100))?];
    report.ratio("1,000 and 100 leaves", sizes, Target::Enforced(12.0));
    let sizes = [size(shapes::nested(60))?, size(shapes::nested(6))?];
    report.ratio("60 and 6 levels", sizes, Target::Enforced(12.0));
    let sizes =
        [size(shapes::under("Decorator(Thrice)"))?, size(shapes::under("Decorator(Once)"))?];
    report.ratio("a user's node with 3 calls of `tick` and with 1", sizes, Target::Enforced(1.2));
    Ok(())
}

/// The compiler's time and memory.
pub fn costs(shell: &Shell, report: &mut Report) -> Result<()> {
    report.table("Release builds", &GROWTH);
    let preempting = |children| tree(&shapes::halting_first(children));
    for (case, sources) in [
        ("1,000 and 100 leaves", [1_000, 100].map(|leaves| tree(&shapes::missions(leaves)))),
        ("60 and 6 levels", [60, 6].map(|levels| tree(&shapes::nested(levels)))),
        ("`halt_first` of 240 and 24", [240, 24].map(preempting)),
        ("120 and 12 subtrees", [120, 12].map(|count| sequence_of("SubTree(Part::new())", count))),
        ("120 and 12 futures", [120, 12].map(|count| sequence_of(ASYNC, count))),
    ] {
        let [larger, smaller] = sources.map(|source| best_of(2, shell, "build", &RELEASE, &source));
        let both = [larger?, smaller?];
        let [seconds, memory] =
            [both.map(|cost| cost.cpu_seconds), both.map(|cost| cost.mebibytes)];
        report.ratio(&format!("{case}, CPU seconds"), seconds, Target::Shown(12.0));
        report.ratio(&format!("{case}, peak MiB"), memory, Target::Shown(12.0));
    }

    let shape = shapes::hundred_nodes();
    let check = |source: &str| {
        best_of(15, shell, "check", &["-p", "sample"], source).map(|cost| cost.cpu_seconds * 1e3)
    };
    let both = [check(&tree(&shape))?, check(&shapes::plain_functions(&shape))?];
    report.table("`cargo check` after an edit", &["Case", "Tree", "Functions", "Ratio", "Target"]);
    report.ratio(&format!("{} nodes, CPU milliseconds", shape.nodes()), both, Target::Shown(2.0));
    Ok(())
}

fn tree(shape: &Shape) -> String {
    shapes::bt(shape) + shapes::ENTRY_POINTS
}

/// A tree of leaves whose types have no name, and a function that ticks it.
fn sequence_of(leaf: &str, count: usize) -> String {
    let leaves = vec![leaf; count].join(", ");
    format!(
        "use bt_core::prelude::*;
        bt! {{ pub tree Part for World {{ Action(|w| act::<SLOW, 1>(w), on_halted = |w| stop::<1>(w)) }} }}
        bt! {{ pub tree Ours for World {{ Sequence {{ {leaves} }} }} }}
        pub fn tick(tree: Ours, world: &mut World) -> Status {{
            core::pin::pin!(tree.with_futures()).tick(world)
        }}"
    )
}

/// The cheapest of some runs, each after an edit to one leaf. An earlier run fills the caches.
fn best_of(
    runs: usize,
    shell: &Shell,
    command: &str,
    arguments: &[&str],
    source: &str,
) -> Result<Cost> {
    let build = |source: &str| sample::build(shell, command, arguments, source);
    let edited = |run| source.replacen("stop::<1>", &format!("stop::<{}>", 10_000 + run), 1);
    build(source)?;
    let costs: Vec<_> = (0..runs).map(|run| build(&edited(run))).collect::<Result<_>>()?;
    costs.into_iter().min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds)).context("no runs")
}
