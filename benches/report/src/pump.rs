//! The pump: a product of eight named trees with wind-downs, beside its hand-written floor.

use anyhow::{Context, Result};
use pump::fsm::Fsm;
use pump::tree::Firmware;
use xshell::{Shell, cmd};

use crate::flash::Scales;
use crate::table::{Report, Target, float, round};

const SCHEDULED: &str = "control.tick_scheduled(pump)";
const TREE: (&str, &str) = ("Firmware", "Firmware::new()");
const RECORDED_TREE: (&str, &str) = (
    "(Firmware, FlightRecorder<{ Firmware::NODE_COUNT }, 1024>)",
    "(Firmware::new(), FlightRecorder::new(&Firmware::new(), 1_000))",
);

const SAVE_AND_RESTORE: &str = "let scheduled = control.0.tick_scheduled(pump);
    let (tree, bytes, asleep) = control;
    if let Some(snapshot) = tree.snapshot(pump) {
        core::hint::black_box(postcard::to_slice(&snapshot, bytes).is_ok());
    }
    if let Ok(snapshot) = postcard::from_bytes(core::hint::black_box(bytes)) {
        core::hint::black_box(tree.restore(&snapshot, *asleep).is_ok());
    }
    scheduled";
const SAVED_TREE: (&str, &str) = (
    "(Firmware, [u8; 64], core::time::Duration)",
    "(Firmware::new(), [0; 64], core::time::Duration::ZERO)",
);

/// The imports for a pump, and its context at the start.
type Model = (&'static str, &'static str);

const PLAIN: Model = (
    "pump::{fsm::Fsm, model::*, tree::Firmware}",
    "Pump::new(&pump::simulation::ORDER, Retained::NEW)",
);
/// The firmware example, whose tree knows its place.
const PAUSING: Model = (
    "infusion_pump::{Firmware, Latches, Order, Pump}",
    "Pump::new(
        &Order { primed: 0, steps: &[], limit: 0, bolus: 0, end: 0 },
        Latches { alarms: 0, paused: false, baseline: 0 },
        0,
    )",
);

/// An image with a `control` of this type and value, and a `pump`, that evaluates `tick`.
fn firmware((imports, pump): Model, (ty, value): (&str, &str), tick: &str) -> String {
    format!(
        "
#[allow(unused_imports)]
use {{bt_core::{{Tree, observe::FlightRecorder}}, {imports}}};
pub struct Sample({ty}, Pump);
pub const NEW: Sample = Sample({value}, {pump});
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
    let scales = Scales::above(shell, &firmware(PLAIN, ("()", "()"), "_ = (control, pump);"))?;
    let recorded = "let recorder = control.1.at(pump.now);
        control.0.tick_scheduled_observed(pump, recorder)";
    report.table("Flash of the pump on Cortex-M0, in bytes", &["Control", "Size", "Target"]);
    let mut weigh = |label, control, tick, target| {
        let weight = scales.weigh(&format!("pump {label}"), &firmware(PLAIN, control, tick))?;
        report.figure(label, weight.bytes, target);
        anyhow::Ok(weight.bytes)
    };
    weigh("by hand", ("Fsm", "Fsm::NEW"), "control.tick(pump)", Target::None)?;
    let plain = weigh("scheduled", TREE, SCHEDULED, Target::Enforced(4_400.0))?;
    weigh("recorded", RECORDED_TREE, recorded, Target::Enforced(10_000.0))?;

    let pausing = firmware(PAUSING, TREE, SCHEDULED);
    let pausing = scales.weigh_with("pump pausing", "sample/pausing", &pausing)?.bytes;
    let saved = firmware(PAUSING, SAVED_TREE, SAVE_AND_RESTORE);
    let saved = scales.weigh_with("pump saved", "sample/snapshots", &saved)?.bytes;
    report.figure("what saving and restoring add", saved - pausing, Target::Enforced(2_500.0));
    report.table(
        "The pump with `Suspend`, in bytes of flash",
        &["Control", "With", "Without", "Ratio", "Target"],
    );
    report.ratio("scheduled", [pausing, plain], Target::Enforced(1.25));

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
