//! The tables of instructions a step.

use anyhow::Result;
use machines::script::Script;
use machines::{
    BEHAVIORTREE, BONSAI, BY_HAND, CHARGER, FINALLYS_10, FINALLYS_100, GUARD_TREE, LEAVES_1000,
    LEVELS_6, LEVELS_60, Name, OURS, ROVER, SEQUENCE_10, SEQUENCE_200, STACKBT,
};
use xshell::Shell;

use crate::counts::Counts;
use crate::table::{Report, Target};

pub fn beside_hand_written(shell: &Shell, report: &mut Report) -> Result<()> {
    let [host, mut cortex_m0] = Counts::on_both(shell, "default")?;
    cortex_m0.find_leaves(shell, &host)?;
    let both = [host, cortex_m0];
    let target = |tree: &str| match tree {
        GUARD_TREE => Target::Enforced(1.15),
        CHARGER => Target::Enforced(1.05),
        _ => Target::Enforced(1.2),
    };
    twins(report, "Instructions a tick", &both, Counts::per_step, target)?;
    twins(report, "Net of the leaves", &both, Counts::net_per_step, |_| Target::None)
}

pub fn with_inlined_leaves(shell: &Shell, report: &mut Report) -> Result<()> {
    let both = Counts::on_both(shell, "inline-leaves")?;
    let target =
        |tree: &str| if tree == GUARD_TREE { Target::Enforced(1.25) } else { Target::None };
    twins(report, "With the leaves inlined", &both, Counts::per_step, target)
}

/// A table of each tree beside its hand-written twin.
fn twins(
    report: &mut Report,
    title: &str,
    processors: &[Counts],
    figure: fn(&Counts, Name, Script) -> Result<f64>,
    target: fn(&str) -> Target,
) -> Result<()> {
    report.table(title, &["Case", "bt-core", "By hand", "Ratio", "Target"]);
    for counts in processors {
        for tree in [GUARD_TREE, CHARGER, ROVER] {
            for script in [Script::Steady, Script::Eventful] {
                let label = format!("{}, {tree}, {}", counts.processor, script.name());
                let of = |side| figure(counts, (tree, side), script);
                report.ratio(&label, [of(OURS)?, of(BY_HAND)?], target(tree));
            }
        }
    }
    Ok(())
}

pub fn beside_peers(shell: &Shell, report: &mut Report) -> Result<()> {
    let counts = Counts::on_host(shell, "peers")?;
    report.table("Instructions beside the peers", &["Case", "bt-core", "Peer", "Ratio", "Target"]);
    for peer in [STACKBT, BONSAI, BEHAVIORTREE] {
        for tree in [GUARD_TREE, SEQUENCE_200, LEAVES_1000] {
            for script in [Script::Steady, Script::Eventful] {
                // Only the steady script has stackbt call the same leaves.
                let target = match (peer, tree, script) {
                    (STACKBT, GUARD_TREE | LEAVES_1000, Script::Steady) => Target::Enforced(1.0),
                    _ => Target::None,
                };
                let of = |side| counts.per_step((tree, side), script);
                let label = format!("{peer}, {tree}, {}", script.name());
                report.ratio(&label, [of(OURS)?, of(peer)?], target);
            }
        }
    }
    Ok(())
}

pub fn for_last_child(shell: &Shell, report: &mut Report) -> Result<()> {
    let both = Counts::on_both(shell, "sequences")?;
    report.table("Instructions as a tree grows", &["Case", "Larger", "Smaller", "Ratio", "Target"]);
    for counts in both {
        for (case, script, [larger, smaller], limit) in [
            ("resume the last of 200 and 10", Script::Steady, [SEQUENCE_200, SEQUENCE_10], 2.0),
            ("halt the last of 200 and 10", Script::Halt, [SEQUENCE_200, SEQUENCE_10], 2.0),
            (
                "halt past 100 and 10 idle `Finally`s",
                Script::Halt,
                [FINALLYS_100, FINALLYS_10],
                2.0,
            ),
            ("halt 60 and 6 levels", Script::Halt, [LEVELS_60, LEVELS_6], 10.0),
        ] {
            let of = |tree| counts.per_step((tree, OURS), script);
            let label = format!("{}, {case}", counts.processor);
            report.ratio(&label, [of(larger)?, of(smaller)?], Target::Enforced(limit));
        }
    }
    Ok(())
}
