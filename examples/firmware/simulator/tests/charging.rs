//! The charger against the simulated battery, on the host.

use std::fmt::Write;

use bt_core::prelude::*;
use charger::{ChargeCycle, Charger, Fault, Hardware, Phase, State, TICK_MS};
use simulator::{Rig, Simulated, World, play};

struct Millis(u32);

impl Clock for Millis {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.0
    }
}

struct Bench<'a> {
    rig: &'a Rig,
    tree: ChargeCycle<Simulated<'a, Millis>>,
    hardware: Hardware<Simulated<'a, Millis>>,
    state: State,
}

impl<'a> Bench<'a> {
    fn new(rig: &'a Rig) -> Self {
        let hardware = rig.hardware(Millis(0));
        Self { rig, tree: ChargeCycle::new(), hardware, state: State::new() }
    }

    fn tick(&mut self) -> Status {
        self.hardware.clock.0 = self.hardware.clock.0.wrapping_add(TICK_MS);
        self.tree.tick(&mut Charger { hardware: &mut self.hardware, state: &mut self.state })
    }

    fn halt(&mut self) {
        self.tree.halt(&mut Charger { hardware: &mut self.hardware, state: &mut self.state });
    }

    /// Ticks until the charge ends, calling `meddle` before each tick. Gives the whole minutes taken.
    fn minutes_to_end(&mut self, mut meddle: impl FnMut(u32, &mut World)) -> u32 {
        let last_tick = (0..10 * 36_000).find(|&tick| {
            self.rig.with(|world| meddle(tick, world));
            let status = self.tick();
            self.rig.with(|world| world.advance(TICK_MS));
            status != Status::Running
        });
        assert!(self.rig.with(|world| world.is_switched_off()));
        last_tick.expect("still running after ten hours") * TICK_MS / 60_000
    }
}

#[test]
fn the_script_gives_the_log_that_the_boards_give() {
    let rig = Rig::new();
    let mut bench = Bench::new(&rig);
    let mut log = String::new();
    loop {
        let _ = bench.tick();
        let mut charger = Charger { hardware: &mut bench.hardware, state: &mut bench.state };
        if play(&rig, &mut charger, |line| writeln!(log, "{line}").unwrap()).is_break() {
            break;
        }
    }
    assert_eq!(log, include_str!("../../expected/charger.txt"));
}

#[test]
fn each_phase_times_out_on_a_cell_that_gains_nothing_even_across_the_wrap() {
    for (resting_uv, minutes) in [(2_500_000, 30), (3_700_000, 180), (4_150_000, 120)] {
        let rig = Rig::new();
        rig.with(|world| (world.resting_uv, world.cell_dead) = (resting_uv, true));
        let mut bench = Bench::new(&rig);
        bench.hardware.clock.0 = u32::MAX - 60_000;
        assert_eq!(bench.minutes_to_end(|_, _| {}), minutes);
        assert_eq!(bench.state.fault(), Some(Fault::Timeout));
    }
}

#[test]
fn the_safety_timer_ends_a_charge_that_bus_errors_keep_restarting() {
    let rig = Rig::new();
    rig.with(|world| world.cell_dead = true);
    let mut bench = Bench::new(&rig);
    let minutes = bench.minutes_to_end(|tick, world| world.bus_errors = (tick % 999 == 0).into());
    assert_eq!((minutes, bench.state.fault()), (8 * 60, Some(Fault::Timeout)));
}

/// Every kind of trouble, at every tick of a whole charge.
#[test]
fn trouble_at_any_moment_stops_the_current_within_a_tick() {
    type Trouble = fn(&mut World);
    let troubles: [(&str, Trouble); 8] = [
        ("heat", |world| world.celsius = 45),
        ("frost", |world| world.celsius = -1),
        ("short", |world| world.resting_uv = 0),
        ("overvoltage", |world| world.resting_uv = 4_300_000),
        ("unplugging", |world| world.plugged_in = false),
        ("bus error", |world| world.bus_errors = 1),
        ("setpoint error", |world| world.setpoint_broken = true),
        ("heat and enable error", |world| (world.celsius, world.enable_broken) = (45, true)),
    ];
    let mut phases = Vec::new();
    let charge = Rig::new();
    let mut charging = Bench::new(&charge);
    for moment in 0.. {
        let after_moment = |check: &dyn Fn(&mut Bench<'_>)| {
            let rig = Rig::new();
            let mut bench = Bench::new(&rig);
            for _ in 0..moment {
                let _ = bench.tick();
                rig.with(|world| world.advance(TICK_MS));
            }
            check(&mut bench);
        };
        after_moment(&|bench| {
            bench.halt();
            assert!(bench.rig.with(|world| world.is_switched_off()), "halt at tick {moment}");
        });
        for (name, trouble) in troubles {
            after_moment(&|bench| {
                bench.rig.with(trouble);
                let _ = bench.tick();
                // The supply may come back at any time.
                bench.rig.with(|world| world.plugged_in = true);
                assert_eq!(bench.rig.with(|world| world.milliamps()), 0, "{name} at tick {moment}");
            });
        }
        phases.push(charging.state.phase());
        if charging.state.phase() == Phase::Full {
            break;
        }
        let _ = charging.tick();
        charge.with(|world| world.advance(TICK_MS));
    }
    phases.dedup();
    let charged = [Phase::Precharge, Phase::ConstantCurrent, Phase::ConstantVoltage, Phase::Full];
    assert_eq!(phases[1..], charged);
}
