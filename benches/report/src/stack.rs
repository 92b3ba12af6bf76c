//! Stack on the Cortex-M0: the largest frame of a debug build, and the deepest step.

use anyhow::{Context, Result};
use xshell::Shell;

use crate::cortex_m0::{self, Profile, TARGET};
use crate::sample;
use crate::table::{Report, Target};

pub fn measure(shell: &Shell, report: &mut Report) -> Result<()> {
    let parallel =
        |width| (format!("`Parallel` of {width}"), sample::shaped(&shapes::parallel(width)));
    let vacuum = ("vacuum cleaner".to_owned(), sample::written(sample::VACUUM));
    let written = [parallel(8), parallel(240), vacuum];

    report.table("Largest frame at opt-level 0, in bytes", &["Tree", "Size", "Target"]);
    let targets = [Target::Enforced(512.0), Target::None, Target::None];
    for ((tree, source), target) in written.iter().zip(targets) {
        let listing = format!("target/measured/{}.s", tree.replace('`', "").replace(' ', "-"));
        let emit = format!("--emit=asm={listing}");
        let arguments = ["-p", "sample", "--target", TARGET, "--", "-Ccodegen-units=1", &emit];
        sample::build(shell, "rustc", &arguments, source)?;
        report.bytes(tree, largest_frame(&shell.read_file(listing)?)?, target);
    }

    report.table("Stack of the deepest step, in bytes", &["Tree", "Opt-level `s`", "Opt-level 0"]);
    let existing = sample::TWINS.map(|(tree, [ours, _])| (tree.to_owned(), sample::existing(ours)));
    for (tree, source) in existing.iter().chain(&written) {
        let depth =
            |profile| cortex_m0::run(shell, &cortex_m0::image(shell, "stack", profile, source)?.0);
        Report::row(tree, &[depth(Profile::Firmware)?, depth(Profile::Debug)?]);
    }
    Ok(())
}

/// Adds up each function's unwinding directives: `.save` lists the registers that it pushes, and
/// `.pad` gives the bytes that it reserves.
fn largest_frame(assembly: &str) -> Result<usize> {
    let bytes = |line: &str| match line.trim().split_once('\t') {
        Some((".save", registers)) => Ok(4 * registers.split(',').count()),
        Some((".pad", bytes)) => bytes.trim_start_matches('#').parse(),
        _ => Ok(0),
    };
    let frame = |function: &str| function.lines().map(bytes).sum();
    let frames: Vec<usize> = assembly.split(".fnstart").map(frame).collect::<Result<_, _>>()?;
    frames.into_iter().max().filter(|&largest| largest > 0).context("the listing has no frames")
}

#[test]
fn a_frame_is_its_registers_and_all_its_padding() {
    let small = "\t.fnstart\n\t.save\t{r7, lr}\n\t.pad\t#600\n";
    let large = "\t.fnstart\n\t.save\t{r4, r7, lr}\n\t.pad\t#508\n\tsub\tsp, #508\n\t.pad\t#100\n";
    assert_eq!(largest_frame(&[small, large, small].concat()).unwrap(), 620);
}
