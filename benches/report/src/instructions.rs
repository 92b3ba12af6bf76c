//! Instructions a step: callgrind on the host, and QEMU's `-icount` for the Cortex-M0.

use std::collections::BTreeMap;
use std::hint::black_box;

use anyhow::{Context, Result, bail, ensure};
use machines::peers::{BEHAVIORTREE, BONSAI, STACKBT};
use machines::script::{Script, settle};
use machines::{BY_HAND, CHARGER, EMPTY, GUARD_TREE, LEAVES_1000, OURS, SEQUENCE_10, SEQUENCE_200};
use xshell::{Shell, cmd};

use crate::CORTEX_M0;
use crate::table::{Report, Target, float};

/// The instructions of a whole script, by its name and those of the tree and the side.
type Counter<'a> = &'a dyn Fn([&str; 3]) -> Result<usize>;

pub fn measure(shell: &Shell, report: &mut Report) -> Result<()> {
    let on_m0 = qemu(shell)?;
    let m0: Counter = &|names| on_m0.get(&names.join("\t")).copied().context("QEMU gave no count");
    let host: Counter = &|names| callgrind(shell, names);
    let processors = [(std::env::consts::ARCH, host), ("Cortex-M0", m0)];

    report.table("Instructions a tick", &["Case", "bt-core", "By hand", "Ratio", "Target"]);
    for (processor, counter) in processors {
        for tree in [GUARD_TREE, CHARGER] {
            for script in [Script::Steady, Script::Eventful] {
                let label = format!("{processor}, {tree}, {}", script.name());
                let counts = per_step(counter, [(tree, OURS), (tree, BY_HAND)], script)?;
                report.ratio(&label, counts, Target::Enforced(1.15));
            }
        }
    }

    report.table("Instructions beside the peers", &["Case", "bt-core", "Peer", "Ratio", "Target"]);
    for peer in [STACKBT, BONSAI, BEHAVIORTREE] {
        for tree in [GUARD_TREE, SEQUENCE_200, LEAVES_1000] {
            for script in [Script::Steady, Script::Eventful] {
                // Only the steady script has stackbt call the same leaves.
                let target = match (peer, script) {
                    (STACKBT, Script::Steady) => Target::Enforced(1.0),
                    _ => Target::None,
                };
                let counts = per_step(host, [(tree, OURS), (tree, peer)], script)?;
                report.ratio(&format!("{peer}, {tree}, {}", script.name()), counts, target);
            }
        }
    }

    report
        .table("Instructions for the last child", &["Case", "Of 200", "Of 10", "Ratio", "Target"]);
    for (processor, counter) in processors {
        for (verb, script) in [("resume", Script::Steady), ("halt", Script::Halt)] {
            let counts = per_step(counter, [(SEQUENCE_200, OURS), (SEQUENCE_10, OURS)], script)?;
            report.ratio(&format!("{processor}, {verb}"), counts, Target::Enforced(2.0));
        }
    }
    Ok(())
}

/// The mean for each of two machines, without the driver.
fn per_step(counter: Counter, machines: [machines::Name; 2], script: Script) -> Result<[f64; 2]> {
    let total = |(tree, side)| counter([tree, side, script.name()]).map(float);
    let driver = total(EMPTY)?;
    let totals = [total(machines[0])?, total(machines[1])?];
    ensure!(totals.iter().all(|&total| total > driver), "nothing was counted for {machines:?}");
    Ok(totals.map(|total| (total - driver) / float(script.steps().len())))
}

/// Plays one script on one machine. This is what callgrind runs.
pub fn play(wanted: (&str, &str), script: &str) -> Result<()> {
    let script = Script::ALL.into_iter().find(|known| known.name() == script);
    let script = script.context("the scripts are `steady`, `eventful` and `halt`")?;
    let mut others = Vec::new();
    let mut played = false;
    machines::for_each(|name, machine| {
        if name != wanted {
            return others.push(name);
        }
        let mut world = settle(machine);
        for step in script.steps() {
            black_box(step.perform(machine, &mut world));
        }
        played = true;
    });
    ensure!(played, "no such machine; there are {others:?}");
    Ok(())
}

fn callgrind(shell: &Shell, names: [&str; 3]) -> Result<usize> {
    let this = std::env::current_exe()?;
    let options = ["--toggle-collect=*Step*perform*", "--callgrind-out-file=target/callgrind.out"];
    cmd!(shell, "valgrind -q --tool=callgrind {options...} {this} --play {names...}")
        .quiet()
        .run()?;
    let profile = shell.read_file("target/callgrind.out")?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals: "));
    Ok(total.context("callgrind gave no total")?.parse()?)
}

/// The totals that the `count` image prints, by the rest of their line.
fn qemu(shell: &Shell) -> Result<BTreeMap<String, usize>> {
    cmd!(
        shell,
        "cargo build -q --locked -p cortex-m0 --bin count --profile firmware --target {CORTEX_M0}"
    )
    .quiet()
    .run()?;
    let output = cmd!(
        shell,
        "timeout 120 qemu-system-arm -M microbit -icount shift=10,sleep=off
            -display none -serial none -monitor none -semihosting-config enable=on,target=native
            -kernel target/{CORTEX_M0}/firmware/count"
    )
    .read()?;
    let entry = |line: &str| match line.rsplit_once('\t') {
        Some((names, total)) => Ok((names.to_owned(), total.parse()?)),
        None => bail!("the image printed `{line}`"),
    };
    output.lines().map(entry).collect()
}
