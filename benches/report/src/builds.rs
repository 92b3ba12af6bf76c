//! What a tree costs to compile, measured on a crate that holds nothing else.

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

const GROWTH: [&str; 5] = ["Case", "Larger", "Smaller", "Ratio", "Target"];

/// Code size as a tree grows wider and deeper.
pub fn growth(shell: &Shell, report: &mut Report) -> Result<()> {
    let size = |shape: Shape| {
        cargo(shell, &["build", "--release"], &tree(&shape))?;
        code_size::of_library(&shell.read_binary_file("target/release/libsample.rlib")?).map(float)
    };
    report.table("Code size on the host, in bytes", &GROWTH);
    let sizes = [size(shapes::missions(1_000))?, size(shapes::missions(100))?];
    report.ratio("1,000 and 100 leaves", sizes, Target::Enforced(12.0));
    // Twice the code, with the allowance that ten times the leaves has.
    let sizes = [size(shapes::nested(32))?, size(shapes::nested(16))?];
    report.ratio("32 and 16 levels", sizes, Target::Enforced(2.4));
    Ok(())
}

/// The compiler's time and memory.
pub fn costs(shell: &Shell, report: &mut Report) -> Result<()> {
    let release =
        |leaves| best_of(2, shell, &["build", "--release"], &tree(&shapes::missions(leaves)));
    let both = [release(1_000)?, release(100)?];
    report.table("Release build of 1,000 and 100 leaves", &GROWTH);
    report.ratio("CPU seconds", both.map(|cost| cost.seconds), Target::Shown(12.0));
    report.ratio("peak memory, MiB", both.map(|cost| cost.mebibytes), Target::Shown(12.0));

    let shape = shapes::hundred_nodes();
    let check = |source: &str| best_of(7, shell, &["check"], source).map(|cost| cost.seconds * 1e3);
    let both = [check(&tree(&shape))?, check(&shapes::plain_functions(&shape))?];
    report.table("`cargo check` after an edit", &["Case", "Tree", "Functions", "Ratio", "Target"]);
    report.ratio(&format!("{} nodes, CPU ms", shape.nodes()), both, Target::Shown(2.0));
    Ok(())
}

fn tree(shape: &Shape) -> String {
    shapes::bt(shape) + ENTRY_POINTS
}

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

/// The quickest of some runs, each after an edit to one leaf. An earlier run fills the caches.
fn best_of(runs: usize, shell: &Shell, arguments: &[&str], source: &str) -> Result<Cost> {
    let edited = |run| source.replacen("stop::<1>", &format!("stop::<{}>", 10_000 + run), 1);
    cargo(shell, arguments, source)?;
    let costs: Vec<_> =
        (0..runs).map(|run| cargo(shell, arguments, &edited(run))).collect::<Result<_>>()?;
    costs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no runs")
}

fn cargo(shell: &Shell, arguments: &[&str], source: &str) -> Result<Cost> {
    shell.write_file("target/sample/Cargo.toml", MANIFEST)?;
    shell.write_file("target/sample/src/lib.rs", format!("{HEADER}{source}"))?;
    // The workspace's versions, from which Cargo drops what the sample does not need.
    shell.copy_file("Cargo.lock", "target/sample/Cargo.lock")?;
    let _inside = shell.push_dir("target/sample");
    cmd!(shell, "cargo update -q --offline --workspace").quiet().run()?;
    cmd!(shell, "time -o cost -f '%U %S %M' cargo {arguments...} -q --offline").quiet().run()?;
    let figures: Vec<f64> =
        shell.read_file("cost")?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let [user, system, kibibytes] = figures[..].try_into().context("GNU time is needed")?;
    Ok(Cost { seconds: user + system, mebibytes: kibibytes / 1024.0 })
}
