//! The world around the charger, and what must hold in it.

use std::hash::Hash;

use bt_check::Checker;
use bt_core::Tree;
use charger::{Hardware, Phase, State, cell};

use super::parts::{Cell, Fake, Output, Sensors, Unwatched};

/// Owns what a `Charger` borrows, since the checker must clone its context.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rig {
    pub hardware: Hardware<Fake>,
    pub state: State,
    /// Nothing reads it. The figures count it up, to make the same search larger.
    pub ballast: u8,
}

/// Makes a tree for a [`Rig`] of a tree for a `Charger`.
macro_rules! rigged {
    ($visibility:vis $name:ident around $cycle:ident) => {
        bt_core::bt! {
            #[derive(Clone, PartialEq, Eq, Hash)]
            $visibility tree $name for model::Rig {
                SubTree(
                    $cycle::<parts::Fake>::new(),
                    view = |rig| charger::Charger { hardware: &mut rig.hardware, state: &mut rig.state },
                )
            }
        }
    };
}
pub(crate) use rigged;

impl bt_core::Clock for Rig {
    const HZ: u32 = Unwatched::HZ;

    fn now(&self) -> u32 {
        self.hardware.clock.now()
    }
}

impl Rig {
    fn new() -> Self {
        let hardware = Hardware {
            bus: Sensors { cell: Cell::Half, celsius: 25, lags: false, broken: false },
            setpoint: Output::default(),
            enable: Output::default(),
            led: Unwatched,
            #[cfg(feature = "supply-sense")]
            supply_good: Output { level: true, stuck: false },
            clock: Unwatched,
        };
        Self { hardware, state: State::new(), ballast: 0 }
    }

    fn has_current(&self) -> bool {
        self.hardware.enable.level && self.hardware.setpoint.level > 0
    }

    /// Nothing could stop the current if both stuck at once.
    fn stick(&mut self, enable: bool, setpoint: bool) {
        (self.hardware.enable.stuck, self.hardware.setpoint.stuck) = (enable, setpoint);
    }
}

pub fn checker<T: Tree<Rig> + Clone + Eq + Hash>(tree: T) -> Checker<'static, T, Rig> {
    use Cell::{Flat, Full, Half, NearlyFull, Overcharged, Runaway};

    let mut checker = Checker::new(tree, Rig::new());
    for cell in [Flat, Half, NearlyFull, Full, Overcharged, Runaway] {
        checker = checker.event(format!("the cell is {cell:?}"), move |rig| {
            (rig.hardware.bus.cell, rig.hardware.bus.lags) = (cell, false);
        });
    }
    // Safe, too warm to resume, and too hot.
    for celsius in [25, 42, 45] {
        let name = format!("the cell is at {celsius} °C");
        checker = checker.event(name, move |rig| rig.hardware.bus.celsius = celsius);
    }
    #[cfg(feature = "supply-sense")]
    let checker = checker
        .event("the supply comes or goes", |rig| rig.hardware.supply_good.level ^= true)
        .always("no current without a supply", |rig| {
            rig.hardware.supply_good.level || !rig.has_current()
        });
    checker
        .event("the current lags", |rig| {
            let Hardware { bus, setpoint, .. } = &mut rig.hardware;
            bus.lags |= matches!(bus.cell, Flat | Half) && setpoint.level == 0;
        })
        .event("the bus breaks or recovers", |rig| rig.hardware.bus.broken ^= true)
        .event("the enable pin sticks", |rig| rig.stick(true, false))
        .event("the setpoint sticks", |rig| rig.stick(false, true))
        .event("the power stage recovers", |rig| rig.stick(false, false))
        .event("the fault is cleared", |rig| rig.state.clear_fault())
        .always("no current while too hot", |rig| {
            cell::SAFE_CELSIUS.contains(&rig.hardware.bus.celsius.into()) || !rig.has_current()
        })
        .always("no current while faulted", |rig| rig.state.fault().is_none() || !rig.has_current())
        .always("no current outside the cell's limits", |rig| {
            !matches!(rig.hardware.bus.cell, Overcharged | Runaway) || !rig.has_current()
        })
        .always("no current while blind", |rig| !rig.hardware.bus.broken || !rig.has_current())
        .after_halt("no current", |rig| !rig.has_current())
        .after_halt("it says that it is off", |rig| {
            matches!(rig.state.phase(), Phase::Idle | Phase::Full)
        })
        .can_always_reach("charging", Rig::has_current)
}
