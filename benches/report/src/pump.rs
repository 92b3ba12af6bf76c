//! The pump: a product of eight named trees with wind-downs, beside its hand-written floor.

use anyhow::{Context, Result};
use pump::fsm::Fsm;
use pump::tree::Firmware;
use xshell::{Shell, cmd};

use crate::flash::Scales;
use crate::table::{Report, Target, float, round};

const TREE: (&str, &str) = ("Firmware", "Firmware::new()");
const RECORDED_TREE: (&str, &str) = (
    "(Firmware, FlightRecorder<{ Firmware::NODE_COUNT }, 1024>)",
    "(Firmware::new(), FlightRecorder::new(&Firmware::new(), 1_000))",
);

/// An image with a `control` of this type and value, and a `pump`, that evaluates `tick`.
fn firmware((ty, value): (&str, &str), tick: &str) -> String {
    format!(
        "
#[allow(unused_imports)]
use {{bt_core::{{Tree, observe::FlightRecorder}}, pump::{{fsm::Fsm, model::*, tree::Firmware}}}};
pub struct Sample({ty}, Pump);
pub const NEW: Sample = Sample({value}, Pump::new(&pump::simulation::ORDER, Retained::NEW));
impl machines::Machine for Sample {{
    fn tick(&mut self, _: &mut World) -> bt_core::Status {{
        let (control, pump) = core::hint::black_box((&mut self.0, &mut self.1));
        _ = core::hint::black_box(tick(control, pump));
        bt_core::Status::Running
    }}
    fn halt(&mut self, _: &mut World) {{}}
}}
#[inline(never)]
fn tick(control: &mut {ty}, pump: &mut Pump) -> impl Sized + use<> {{ {tick} }}
"
    )
}

pub fn measure(shell: &Shell, report: &mut Report) -> Result<()> {
    let scales = Scales::above(shell, &firmware(("()", "()"), "_ = (control, pump);"))?;
    let recorded = "let recorder = control.1.at(pump.now);
        control.0.tick_scheduled_observed(pump, recorder)";
    report.table("Flash of the pump on Cortex-M0, in bytes", &["Control", "Size", "Target"]);
    for (label, control, tick, target) in [
        ("by hand", ("Fsm", "Fsm::NEW"), "control.tick(pump)", Target::None),
        ("scheduled", TREE, "control.tick_scheduled(pump)", Target::Enforced(4_400.0)),
        ("recorded", RECORDED_TREE, recorded, Target::Enforced(10_000.0)),
    ] {
        let weight = scales.weigh(&format!("pump {label}"), &firmware(control, tick))?;
        report.figure(label, weight.bytes, target);
    }

    report.table("RAM of the pump, in bytes", &["Control", "Size", "Target"]);
    report.bytes("by hand", size_of::<Fsm>(), Target::None);
    report.bytes("tree", size_of::<Firmware>(), Target::Enforced(124.0));

    instructions(shell, report, "", &["by hand", "bt-core, scheduled", "bt-core, polled"])
}

pub fn beside_peers(shell: &Shell, report: &mut Report) -> Result<()> {
    instructions(shell, report, "peers", &["bonsai-bt, polled", "behaviortree-rs, polled"])
}

fn instructions(
    shell: &Shell,
    report: &mut Report,
    features: &str,
    controls: &[&str],
) -> Result<()> {
    cmd!(shell, "cargo build -q --locked --release -p host --bin play-pump --features={features}")
        .quiet()
        .run()?;
    let columns = ["Control", "Ticks", "Instructions a tick", "Millions in all"];
    report.table("The pump's script on the host", &columns);
    for control in controls {
        let profile = format!("target/measured/pump {control}");
        let callgrind = cmd!(
            shell,
            "valgrind -q --tool=callgrind --toggle-collect=*counted_tick*
                --callgrind-out-file={profile} target/release/play-pump {control}"
        );
        let (ticks, profile) = (float(callgrind.read()?.parse()?), shell.read_file(&profile)?);
        let total = profile.lines().find_map(|line| line.strip_prefix("totals: "));
        let total = float(total.context("callgrind gave no total")?.parse()?);
        Report::row(control, &[ticks, total / ticks, total / 1e6].map(round));
    }
    Ok(())
}
