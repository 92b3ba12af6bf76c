//! Flash on the Cortex-M0, and RAM.

use anyhow::Result;
use bt_core::{Status, bt};
use machines::world::World;
use machines::{CHARGER, GUARD_TREE, by_hand, trees};
use xshell::{Shell, cmd};

use crate::table::{Report, Target, float};
use crate::{CORTEX_M0, code_size};

pub fn measure(shell: &Shell, report: &mut Report) -> Result<()> {
    flash(shell, report)?;
    ram(report);
    Ok(())
}

fn flash(shell: &Shell, report: &mut Report) -> Result<()> {
    let image = |feature: &str| {
        cmd!(
            shell,
            "cargo build -q --locked -p cortex-m0 --bin flash --features={feature}
                --profile firmware --target {CORTEX_M0}"
        )
        .quiet()
        .run()?;
        let elf = shell.read_binary_file(format!("target/{CORTEX_M0}/firmware/flash"))?;
        code_size::of_elf(&elf).map(float)
    };
    report
        .table("Flash on Cortex-M0, in bytes", &["Tree", "bt-core", "By hand", "Ratio", "Target"]);
    let empty = image("")?;
    for (tree, ours, by_hand) in
        [(GUARD_TREE, "guard-tree", "guard-by-hand"), (CHARGER, "charger-tree", "charger-by-hand")]
    {
        report.ratio(tree, [image(ours)? - empty, image(by_hand)? - empty], Target::Enforced(1.25));
    }
    Ok(())
}

/// A row for the bytes of some nodes, beyond the one byte of the root.
macro_rules! nodes {
    ($report:ident, $limit:literal, $label:literal, $($node:tt)*) => {
        let tree = bt! { for World { $($node)* } };
        $report.bytes($label, size_of_val(&tree) - 1, Target::Enforced($limit));
    };
}

fn ram(report: &mut Report) {
    report.table("RAM, in bytes", &["What", "Size", "Target"]);
    report.bytes("guard tree", size_of::<trees::Guard>(), Target::Enforced(4.0));
    report.bytes("guard tree by hand", size_of::<by_hand::Guard>(), Target::None);
    report.bytes("charger", size_of::<trees::ChargeCycle>(), Target::None);
    report.bytes("charger by hand", size_of::<by_hand::ChargeCycle>(), Target::None);
    report.bytes("sequence of 200", size_of::<trees::sequence_200::Ours>(), Target::None);
    report.bytes("1,000 leaves", size_of::<trees::leaves_1000::Ours>(), Target::None);

    report.table("RAM of a node, in bytes beyond the root's one", &["Node", "Size", "Target"]);
    nodes!(report, 0.0, "`Condition`", Condition(|w| w.millis == 0));
    nodes!(report, 0.0, "`Action` without state", Action(|_| Status::Running));
    nodes!(
        report,
        0.0,
        "`Inverter`, `ForceSuccess` and `ForceFailure`",
        Inverter { ForceSuccess { ForceFailure { AlwaysRunning } } }
    );
    nodes!(report, 7.0, "`Timeout(1s)`, with padding", Timeout(1s) { AlwaysRunning });
    nodes!(report, 7.0, "`Delay(1s)`, with padding", Delay(1s) { AlwaysRunning });
    nodes!(report, 1.0, "`Retry(255)`", Retry(255) { AlwaysRunning });
    nodes!(report, 3.0, "`Retry(65535)`, with padding", Retry(65535) { AlwaysRunning });
}
