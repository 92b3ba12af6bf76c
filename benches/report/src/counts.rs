//! Counts the instructions of every script on every machine: with callgrind on the host, and with
//! QEMU's `-icount` for the Cortex-M0.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use machines::script::Script;
use machines::{EMPTY, Name};
use xshell::{Shell, cmd};

use crate::code_size::{self, LEAVES};
use crate::cortex_m0::{self, TARGET};
use crate::table::float;

/// One script on one machine.
#[derive(Clone, Copy, Default)]
struct Count {
    instructions: usize,
    in_leaves: usize,
    /// For each kind in [`LEAVES`].
    calls: [usize; 3],
}

pub struct Counts {
    pub processor: &'static str,
    /// The program that was counted.
    program: String,
    /// By the names of the tree, the side and the script.
    scripts: BTreeMap<String, Count>,
}

impl Counts {
    /// Counts on the host and on the Cortex-M0, with a `feature` of `machines`.
    pub fn on_both(shell: &Shell, feature: &str) -> Result<[Self; 2]> {
        Ok([Self::on_host(shell, feature)?, Self::on_cortex_m0(shell, feature)?])
    }

    pub fn on_host(shell: &Shell, feature: &str) -> Result<Self> {
        cmd!(
            shell,
            "cargo build -q --locked --release -p host --bin host --features machines/{feature}"
        )
        .quiet()
        .run()?;
        let program = format!("target/measured/host-{feature}");
        shell.copy_file("target/release/host", &program)?;
        shell.remove_path("target/callgrind")?;
        shell.create_dir("target/callgrind")?;
        let names = cmd!(
            shell,
            "valgrind -q --tool=callgrind --demangle=no --compress-strings=no --dump-instr=yes
                --dump-before=*4host10checkpoint*
                --callgrind-out-file=target/callgrind/profile {program}"
        )
        .read()?;
        let mut scripts = BTreeMap::new();
        for (name, number) in names.lines().zip((2..).step_by(2)) {
            let profile = shell.read_file(format!("target/callgrind/profile.{number}"))?;
            shell.write_file(format!("{program}.profiles/{name}"), &profile)?;
            scripts.insert(name.to_owned(), read_profile(&profile)?);
        }
        Ok(Self { processor: std::env::consts::ARCH, program, scripts })
    }

    fn on_cortex_m0(shell: &Shell, feature: &str) -> Result<Self> {
        cmd!(
            shell,
            "cargo build -q --locked -p cortex-m0 --bin count --features machines/{feature}
                --profile firmware --target {TARGET}"
        )
        .quiet()
        .run()?;
        let program = format!("target/measured/m0-{feature}");
        shell.copy_file(format!("target/{TARGET}/firmware/count"), &program)?;
        let mut scripts = BTreeMap::new();
        for line in cortex_m0::run(shell, &program)?.lines() {
            let (name, total) = line.split_once('\t').context("the image printed no count")?;
            let count = Count { instructions: total.parse()?, ..Count::default() };
            scripts.insert(name.to_owned(), count);
        }
        Ok(Self { processor: "Cortex-M0", program, scripts })
    }

    /// Works out the leaves' share on the Cortex-M0, where QEMU gives only totals. The calls are
    /// the same as on the host, and a leaf is a straight run of two-byte instructions.
    pub fn find_leaves(&mut self, shell: &Shell, host: &Self) -> Result<()> {
        let image = shell.read_binary_file(&self.program)?;
        for (kind, leaf) in LEAVES.into_iter().enumerate() {
            let length = code_size::of_each_leaf(&image, leaf)? / 2;
            for (name, count) in &mut self.scripts {
                count.in_leaves += length * host.get(name)?.calls[kind];
            }
        }
        Ok(())
    }

    /// The mean of a step, without the driver.
    pub fn per_step(&self, machine: Name, script: Script) -> Result<f64> {
        self.mean(machine, script, |count| count.instructions)
    }

    /// The same, without the leaves either.
    pub fn net_per_step(&self, machine: Name, script: Script) -> Result<f64> {
        self.mean(machine, script, |count| count.instructions - count.in_leaves)
    }

    fn mean(&self, machine: Name, script: Script, of: fn(Count) -> usize) -> Result<f64> {
        let total = |(tree, side)| self.get(&format!("{tree}, {side}, {}", script.name())).map(of);
        let (total, driver) = (total(machine)?, total(EMPTY)?);
        ensure!(total > driver, "nothing was counted for {machine:?}");
        Ok(float(total - driver) / float(script.steps().len()))
    }

    fn get(&self, name: &str) -> Result<Count> {
        self.scripts.get(name).copied().with_context(|| format!("`{name}` was not played"))
    }
}

/// In callgrind's format, `cfn=` names a callee, `calls=` counts the calls of it from one place,
/// and the line after that ends with their instructions.
fn read_profile(profile: &str) -> Result<Count> {
    let mut count = Count::default();
    let mut callee = "";
    let mut lines = profile.lines();
    while let Some(line) = lines.next() {
        callee = line.strip_prefix("cfn=").unwrap_or(callee);
        let Some(calls) = line.strip_prefix("calls=") else { continue };
        let cost = lines.next().and_then(|line| line.split(' ').nth(2));
        let cost: usize = cost.context("a call has no cost")?.parse()?;
        if callee.contains("4Step7perform") {
            count.instructions += cost;
        } else if let Some(kind) = LEAVES.iter().position(|leaf| callee.contains(leaf)) {
            count.calls[kind] += calls.split(' ').next().unwrap_or_default().parse::<usize>()?;
            count.in_leaves += cost;
        }
    }
    Ok(count)
}
