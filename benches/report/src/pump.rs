//! The pump: a product of eight named trees with wind-downs, beside its hand-written floor.

use anyhow::Result;
use pump::fsm::Fsm;
use pump::tree::Firmware;
use xshell::Shell;

use crate::flash::Scales;
use crate::table::{Report, Target};

/// An image that runs the statements `make`, and then evaluates `tick` for ever.
fn firmware(make: &str, tick: &str) -> String {
    format!(
        "
#[allow(unused_imports)]
use {{bt_core::{{Tree, observe::FlightRecorder}}, pump::{{fsm::Fsm, model::*, tree::Firmware}}}};
use core::hint::black_box;
static ORDER: Order = Order {{ steps: &[], volume: 0, bolus: 0, kvo: 0, prime: 0 }};
use pump::model::Order;
pub struct Sample;
pub const NEW: Sample = Sample;
impl machines::Machine for Sample {{
    fn tick(&mut self, _: &mut World) -> bt_core::Status {{
        let pump = &mut Pump::new(&ORDER, Retained::default());
        {make}
        loop {{
            let pump = black_box(&mut *pump);
            _ = black_box({tick});
        }}
    }}
    fn halt(&mut self, _: &mut World) {{}}
}}
"
    )
}

pub fn sizes(shell: &Shell, report: &mut Report) -> Result<()> {
    let scales = Scales::above(shell, &firmware("", "pump"))?;
    let tree = "let tree = &mut Firmware::new();";
    let recorder = "let recorder = &mut FlightRecorder::<{ Firmware::NODE_COUNT }, 1024>::new(tree, 1_000);";
    let recorded = "{
        let recorder = black_box(&mut *recorder).at(pump.now);
        black_box(&mut *tree).tick_scheduled_observed(pump, recorder)
    }";
    report.table("Flash of the pump on Cortex-M0, in bytes", &["Control", "Size", "Target"]);
    for (label, source, target) in [
        (
            "by hand",
            firmware("let fsm = &mut Fsm::default();", "black_box(&mut *fsm).tick(pump)"),
            Target::None,
        ),
        (
            "scheduled",
            firmware(tree, "black_box(&mut *tree).tick_scheduled(pump)"),
            Target::Enforced(4_400.0),
        ),
        ("recorded", firmware(&[tree, recorder].concat(), recorded), Target::Enforced(10_000.0)),
    ] {
        report.figure(label, scales.weigh(&format!("pump {label}"), &source)?.bytes, target);
    }

    report.table("RAM of the pump, in bytes", &["Control", "Size", "Target"]);
    report.bytes("by hand", size_of::<Fsm>(), Target::None);
    report.bytes("tree", size_of::<Firmware>(), Target::Enforced(124.0));
    Ok(())
}
