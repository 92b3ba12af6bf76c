//! What happens to the charger, and a log of how it answers.

use core::fmt::Arguments;
use core::mem::{replace, take};
use core::ops::ControlFlow;

use bt_core::Clock;
use charger::{Board, Charger, Fault, Phase};

use crate::{Rig, World};

/// The second, the words for the log, and the change.
type Mishap = (u32, &'static str, fn(&mut World));

const SCRIPT: &[Mishap] = &[
    (30, "one bus transfer fails", |world| world.bus_errors = 1),
    (45, "the cell heats to 50 C", |world| world.celsius = 50),
    (50, "the cell cools to 42 C", |world| world.celsius = 42),
    (55, "the cell cools to 30 C", |world| world.celsius = 30),
    (70, "the supply is unplugged", |world| world.plugged_in = false),
    (75, "the supply is back", |world| world.plugged_in = true),
    (200, "a load drains the cell", |world| world.resting_uv = 4_000_000),
    (210, "the bus dies", |world| world.bus_errors = u32::MAX),
    (215, "the bus recovers", |world| world.bus_errors = 0),
    (220, "a dead cell is fitted, and the fault cleared", |world| {
        (world.resting_uv, world.cell_dead, world.reset_pressed) = (2_500_000, true, true);
    }),
    (2_030, "the end", |_| {}),
];

pub(crate) struct Progress {
    ms: u32,
    mishaps_done: usize,
    shown: (Phase, Option<Fault>),
}

impl Progress {
    pub(crate) const START: Self = Self { ms: 0, mishaps_done: 0, shown: (Phase::Idle, None) };
}

/// Logs what the last tick changed, then brings the rig up to the charger's clock. Breaks at the
/// end of the script.
///
/// # Panics
///
/// If the cell is being harmed, or the power stage is on outside a charge.
pub fn play<B: Board>(
    rig: &Rig,
    charger: &mut Charger<'_, B>,
    mut log: impl FnMut(Arguments<'_>),
) -> ControlFlow<()> {
    let ms = charger.now() * (1_000 / B::Clock::HZ);
    let mut log = |line: Arguments<'_>| {
        log(format_args!("{:4}.{:02} s  {line}", ms / 1_000, ms % 1_000 / 10));
    };
    let (phase, fault) = (charger.state.phase(), charger.state.fault());
    critical_section::with(|section| {
        let progress = &mut *rig.progress.borrow_ref_mut(section);
        rig.with(|world| {
            let resting = matches!(phase, Phase::Idle | Phase::Paused | Phase::Full);
            assert!(!resting || world.is_switched_off(), "on while {phase:?}: {world:?}");
            assert!(phase != Phase::Full || world.led_lit, "full, and the lamp is dark");

            if replace(&mut progress.shown, (phase, fault)) != (phase, fault) {
                let (mv, ma) = (world.millivolts(), world.milliamps());
                match fault {
                    Some(fault) => log(format_args!("{mv} mV {ma:4} mA  fault: {fault:?}")),
                    None => log(format_args!("{mv} mV {ma:4} mA  {phase:?}")),
                }
            }

            let elapsed = ms - replace(&mut progress.ms, ms);
            world.advance(elapsed);

            let Some((second, words, change)) = SCRIPT.get(progress.mishaps_done) else {
                return ControlFlow::Break(());
            };
            if ms >= second * 1_000 {
                progress.mishaps_done += 1;
                log(format_args!("-- {words}"));
                change(world);
            }
            if take(&mut world.reset_pressed) {
                charger.state.clear_fault();
            }
            ControlFlow::Continue(())
        })
    })
}
