//! What a tree costs to compile, measured on a crate that holds nothing else.

use std::time::Instant;

use anyhow::{Context, Result};
use shapes::Shape;
use xshell::{Shell, cmd};

use crate::code_size;
use crate::table::{Report, Target, float};

const MANIFEST: &str = r#"
[workspace]
[package]
name = "sample"
edition = "2024"
[dependencies]
bt-core = { path = "../../../bt-core" }
machines = { path = "../../machines" }
"#;

const HEADER: &str = "#![no_std]\n#![allow(unused_imports)]\nuse machines::world::*;\n";

const ENTRY_POINTS: &str = "
pub fn tick(tree: &mut Ours, world: &mut World) -> bt_core::Status { bt_core::Tree::tick(tree, world) }
pub fn halt(tree: &mut Ours, world: &mut World) { bt_core::Tree::halt(tree, world) }
";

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

const GROWTH: [&str; 5] = ["Case", "Larger", "Smaller", "Ratio", "Target"];

/// Code size as a tree grows wider and deeper.
pub fn growth(shell: &Shell, report: &mut Report) -> Result<()> {
    let size = |shape: Shape| {
        cargo(shell, &["build", "--release"], &(tree(&shape) + DECORATORS))?;
        code_size::of_library(&shell.read_binary_file("target/release/libsample.rlib")?).map(float)
    };
    report.table("Code size on the host, in bytes", &GROWTH);
    let sizes = [size(shapes::missions(1_000))?, size(shapes::missions(100))?];
    report.ratio("1,000 and 100 leaves", sizes, Target::Enforced(12.0));
    // Twice the code, with the allowance that ten times the leaves has.
    let sizes = [size(shapes::nested(32))?, size(shapes::nested(16))?];
    report.ratio("32 and 16 levels", sizes, Target::Enforced(2.4));
    let sizes =
        [size(shapes::under("Decorator(Thrice)"))?, size(shapes::under("Decorator(Once)"))?];
    report.ratio("a user's node with 3 calls of `tick` and with 1", sizes, Target::Enforced(1.2));
    Ok(())
}

/// The compiler's time and memory.
pub fn costs(shell: &Shell, report: &mut Report) -> Result<()> {
    let release =
        |leaves| best_of(3, shell, &["build", "--release"], &tree(&shapes::missions(leaves)));
    let both = [release(1_000)?, release(100)?];
    report.table("Release build of 1,000 and 100 leaves", &GROWTH);
    report.ratio("CPU seconds", both.map(|cost| cost.cpu_seconds), Target::Shown(12.0));
    report.ratio("peak memory, MiB", both.map(|cost| cost.mebibytes), Target::Shown(12.0));

    let shape = shapes::hundred_nodes();
    let check = |source: &str| best_of(15, shell, &["check"], source).map(|cost| cost.milliseconds);
    let both = [check(&tree(&shape))?, check(&shapes::plain_functions(&shape))?];
    report.table("`cargo check` after an edit", &["Case", "Tree", "Functions", "Ratio", "Target"]);
    report.ratio(&format!("{} nodes, milliseconds", shape.nodes()), both, Target::Shown(2.0));
    Ok(())
}

fn tree(shape: &Shape) -> String {
    shapes::bt(shape) + ENTRY_POINTS
}

#[derive(Clone, Copy)]
struct Cost {
    milliseconds: f64,
    cpu_seconds: f64,
    mebibytes: f64,
}

/// The quickest of some runs, each after an edit to one leaf. An earlier run fills the caches.
fn best_of(runs: usize, shell: &Shell, arguments: &[&str], source: &str) -> Result<Cost> {
    let edited = |run| source.replacen("stop::<1>", &format!("stop::<{}>", 10_000 + run), 1);
    cargo(shell, arguments, source)?;
    let costs: Vec<_> =
        (0..runs).map(|run| cargo(shell, arguments, &edited(run))).collect::<Result<_>>()?;
    costs.into_iter().min_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds)).context("no runs")
}

fn cargo(shell: &Shell, arguments: &[&str], source: &str) -> Result<Cost> {
    shell.write_file("target/sample/Cargo.toml", MANIFEST)?;
    shell.write_file("target/sample/src/lib.rs", format!("{HEADER}{source}"))?;
    // The workspace's versions, from which Cargo drops what the sample does not need.
    shell.copy_file("Cargo.lock", "target/sample/Cargo.lock")?;
    let _inside = shell.push_dir("target/sample");
    cmd!(shell, "cargo update -q --offline --workspace").quiet().run()?;
    let began = Instant::now();
    cmd!(shell, "time -o cost -f '%U %S %M' cargo {arguments...} -q --offline").quiet().run()?;
    let milliseconds = began.elapsed().as_secs_f64() * 1e3;
    let figures: Vec<f64> =
        shell.read_file("cost")?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let [user, system, kibibytes] = figures[..].try_into().context("GNU time is needed")?;
    Ok(Cost { milliseconds, cpu_seconds: user + system, mebibytes: kibibytes / 1024.0 })
}
