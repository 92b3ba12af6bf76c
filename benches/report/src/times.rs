//! Runs criterion, and prints its estimates as one table.

use anyhow::{Context, Result};
use machines::script::Script;
use machines::{
    BEHAVIORTREE, BONSAI, BY_HAND, CHARGER, EMPTY, GUARD_TREE, LEAVES_1000, OURS, ROVER,
    SEQUENCE_200, STACKBT,
};
use xshell::{Shell, cmd};

use crate::table::{Report, float, round};

pub fn measure(shell: &Shell, report: &mut Report) -> Result<()> {
    shell.remove_path("target/criterion")?;
    cmd!(shell, "cargo bench -q --locked -p host --features machines/peers --bench ticks")
        .quiet()
        .ignore_stdout()
        .ignore_stderr()
        .run()?;

    let sides = [OURS, BY_HAND, STACKBT, BONSAI, BEHAVIORTREE];
    let columns = [&["Case"], &sides[..], &["The driver alone"]].concat();
    report.table("CPU nanoseconds a tick on the host, driver included", &columns);
    for tree in [GUARD_TREE, CHARGER, ROVER, SEQUENCE_200, LEAVES_1000] {
        for script in [Script::Steady, Script::Eventful] {
            let names = sides.map(|side| (tree, side)).into_iter().chain([EMPTY]);
            let cells: Vec<_> =
                names.map(|name| cell(shell, name, script)).collect::<Result<_>>()?;
            println!("| {tree}, {} | {} |", script.name(), cells.join(" | "));
        }
    }
    Ok(())
}

/// Empty for a side that does not have the tree.
fn cell(shell: &Shell, (tree, side): machines::Name, script: Script) -> Result<String> {
    let path = format!("target/criterion/{tree}, {side}, {}/new/estimates.json", script.name());
    if !shell.path_exists(&path) {
        return Ok(String::new());
    }
    let estimates: serde_json::Value = serde_json::from_str(&shell.read_file(path)?)?;
    let median =
        estimates["median"]["point_estimate"].as_f64().context("criterion gave no median")?;
    Ok(round(median / float(script.steps().len())))
}
