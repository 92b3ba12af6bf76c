//! What a `Finally` and its one action add to the guard tree.

use anyhow::Result;
use machines::script::Script;
use machines::{BRAKING, GUARD_TREE, OURS, trees};
use xshell::Shell;

use crate::counts::Counts;
use crate::flash::Scales;
use crate::sample;
use crate::table::{Report, Target, float};

pub fn measure(shell: &Shell, report: &mut Report) -> Result<()> {
    let both = Counts::on_both(shell, "default")?;
    let scales = Scales::new(shell)?;
    let flash = |tree, path| scales.weigh(tree, &sample::existing((path, "new()")));
    let flash = [flash(BRAKING, "trees::Braking")?, flash(GUARD_TREE, "trees::Guard")?];
    let ram = [size_of::<trees::Braking>(), size_of::<trees::Guard>()];

    report.table("A `Finally` in the guard tree", &["Cost", "With", "Without", "Ratio", "Target"]);
    report.ratio("RAM, bytes", ram.map(float), Target::Enforced(3.0));
    report.ratio("Cortex-M0, bytes of flash", flash.map(|weight| weight.bytes), Target::None);
    for counts in both {
        for (case, script) in [
            ("a steady tick", Script::Steady),
            ("the tick that preempts", Script::Preempted),
            ("a tick after that", Script::Blocked),
        ] {
            let of = |tree| counts.per_step((tree, OURS), script);
            let label = format!("{}, instructions of {case}", counts.processor);
            report.ratio(&label, [of(BRAKING)?, of(GUARD_TREE)?], Target::None);
        }
    }
    Ok(())
}
