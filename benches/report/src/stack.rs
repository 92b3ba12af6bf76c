//! Stack on the Cortex-M0, with and without optimisation.

use anyhow::Result;
use xshell::Shell;

use crate::cortex_m0::{self, Profile};
use crate::sample;
use crate::table::{Report, Target};

pub fn measure(shell: &Shell, report: &mut Report) -> Result<()> {
    let parallel =
        |width| (format!("`Parallel` of {width}"), sample::shaped(&shapes::parallel(width)));
    let vacuum = ("vacuum cleaner".to_owned(), sample::written(sample::VACUUM));
    let written = [parallel(8), parallel(240), vacuum];

    let columns = ["Tree", "Opt-level `s`", "Opt-level 0", "Target"];
    report.table("Stack of the deepest step, in bytes", &columns);
    let existing = sample::TWINS.map(|(tree, [ours, _])| (tree.to_owned(), sample::existing(ours)));
    for (tree, source) in existing.iter().chain(&written) {
        let depth = |profile| {
            cortex_m0::run(shell, &cortex_m0::image(shell, "stack", profile, "", source)?.0)
        };
        let label = format!("{tree} | {}", depth(Profile::Firmware)?);
        report.bytes(&label, depth(Profile::Debug)?.parse()?, Target::Enforced(1_024.0));
    }
    Ok(())
}
