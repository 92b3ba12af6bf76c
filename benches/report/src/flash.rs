//! Flash on the Cortex-M0.

use anyhow::Result;
use shapes::Shape;
use xshell::Shell;

use crate::cortex_m0::{self, Profile};
use crate::table::{Report, Target, float};
use crate::{code_size, sample};

const RECORDED: &str = "
use bt_core::{Status, Tree, observe::Recorder};
pub struct Sample(Ours, Recorder<16>);
pub const NEW: Sample = Sample(Ours::new(), Recorder::new());
impl machines::Machine for Sample {
    fn tick(&mut self, world: &mut World) -> Status { self.0.tick_observed(world, &mut self.1) }
    fn halt(&mut self, world: &mut World) { self.0.halt_observed(world, &mut self.1) }
}
";

const FLIGHT_RECORDED: &str = "
use bt_core::{Status, Tree, observe::FlightRecorder};
pub struct Sample(Ours, FlightRecorder<{ Ours::NODE_COUNT }, 1024>);
pub const NEW: Sample = Sample(Ours::new(), FlightRecorder::new(&Ours::new(), 1_000));
impl machines::Machine for Sample {
    fn tick(&mut self, world: &mut World) -> Status {
        let recorder = self.1.at(world.millis);
        self.0.tick_observed(world, recorder)
    }
    fn halt(&mut self, world: &mut World) {
        let recorder = self.1.at(world.millis);
        self.0.halt_observed(world, recorder);
        _ = self.1.dump_without_labels(|bytes| core::hint::black_box(bytes).first().map(drop).ok_or(()));
    }
}
";

/// Weighs samples against an empty image.
pub struct Scales<'a> {
    shell: &'a Shell,
    empty: f64,
}

#[derive(Clone, Copy)]
pub struct Weight {
    /// Without the leaves.
    pub bytes: f64,
    with_leaves: f64,
    cpu_seconds: f64,
}

impl<'a> Scales<'a> {
    /// This builds the dependencies too, so they are in no sample's time.
    pub fn new(shell: &'a Shell) -> Result<Self> {
        Self::above(shell, "pub use machines::{Empty as NEW, Empty as Sample};")
    }

    /// Scales on which the image of `source` weighs nothing.
    pub fn above(shell: &'a Shell, source: &str) -> Result<Self> {
        Ok(Self { shell, empty: Self { shell, empty: 0.0 }.weigh("empty", source)?.bytes })
    }

    pub fn weigh(&self, name: &str, source: &str) -> Result<Weight> {
        self.weigh_with(name, "", source)
    }

    pub fn weigh_with(&self, name: &str, features: &str, source: &str) -> Result<Weight> {
        let (image, cost) =
            cortex_m0::image(self.shell, "flash", Profile::Firmware, features, source)?;
        let kept = format!("target/measured/flash-{}", name.replace(' ', "-"));
        self.shell.copy_file(&image, kept)?;
        let image = self.shell.read_binary_file(image)?;
        let bytes = float(code_size::of_elf(&image)?) - self.empty;
        let with_leaves = bytes + float(code_size::of_leaves(&image)?);
        Ok(Weight { bytes, with_leaves, cpu_seconds: cost.cpu_seconds })
    }
}

pub fn beside_hand_written(shell: &Shell, report: &mut Report) -> Result<()> {
    let scales = Scales::new(shell)?;
    report.table("Flash on Cortex-M0, in bytes", &["Tree", "Size", "Target"]);
    for ((tree, [ours, by_hand]), limit) in sample::TWINS.into_iter().zip([320.0, 718.0, 680.0]) {
        let twin = &format!("{tree} by hand");
        for (label, machine, target) in
            [(tree, ours, Target::Enforced(limit)), (twin, by_hand, Target::None)]
        {
            report.figure(label, scales.weigh(label, &sample::existing(machine))?.bytes, target);
        }
    }
    Ok(())
}

pub fn with_recorder(shell: &Shell, report: &mut Report) -> Result<()> {
    let scales = Scales::new(shell)?;
    let plain = scales.weigh("vacuum", &sample::written(sample::VACUUM))?;
    let recorded = scales.weigh("vacuum recorded", &[sample::VACUUM, RECORDED].concat())?;
    let in_flight = scales.weigh("vacuum flight", &[sample::VACUUM, FLIGHT_RECORDED].concat())?;
    let columns = ["Observer", "Observed", "Plain", "Ratio", "Target"];
    report.table("Flash of the vacuum cleaner on Cortex-M0, in bytes", &columns);
    for (label, observed, limit) in [
        ("`Recorder<16>`", recorded, 2.0),
        ("`FlightRecorder`, with a dump without labels", in_flight, 2.5),
    ] {
        report.ratio(label, [observed.with_leaves, plain.with_leaves], Target::Enforced(limit));
        report.ratio("The same, net of the leaves", [observed.bytes, plain.bytes], Target::None);
    }
    Ok(())
}

pub fn of_wide_nodes(shell: &Shell, report: &mut Report, widths: &[usize]) -> Result<()> {
    const NARROW: usize = 24;
    let scales = Scales::new(shell)?;
    // With the percentage of its flash at 24 that a child may take, which leaves room for no step.
    let kinds = [
        ("Switch", shapes::switch as fn(usize) -> Shape, 120),
        ("Parallel", shapes::parallel, 120),
        ("Sequence", shapes::sequence, 130),
    ];
    let columns = ["Node", "Wide", "Of 24", "Ratio", "Target"];
    let mut times = Vec::new();

    report.table("Flash of a wide node on Cortex-M0, in bytes", &columns);
    for (kind, shape, percent) in kinds {
        let weigh =
            |width| scales.weigh(&format!("{kind} {width}"), &sample::shaped(&shape(width)));
        let narrow = weigh(NARROW)?;
        for &width in widths {
            let (label, wide) = (format!("`{kind}` of {width}"), weigh(width)?);
            let limit = float(width * percent * 10 / NARROW) / 1_000.0;
            report.ratio(&label, [wide.bytes, narrow.bytes], Target::Enforced(limit));
            if width == NARROW * 10 {
                times.push((label, [wide.cpu_seconds, narrow.cpu_seconds]));
            }
        }
    }

    report.table("Building that image, in CPU seconds", &columns);
    for (label, both) in times {
        report.ratio(&label, both, Target::Shown(15.0));
    }
    Ok(())
}
