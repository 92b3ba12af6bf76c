//! A user's own nodes, which make every call that is open to them.

use bt_core::NextTick;
use bt_core::prelude::*;

use crate::{Machine, Noise};

pub struct Work;

impl Action<Noise> for Work {
    fn on_running(&mut self, noise: &mut Noise) -> Status {
        noise.status()
    }

    fn on_halted(&mut self, noise: &mut Noise) {
        noise.touch();
    }

    fn on_parent_start(&mut self) {
        core::hint::black_box(());
    }

    fn next_tick(&self, noise: &Noise) -> NextTick {
        noise.next_tick()
    }
}

pub struct AnyOrder;

impl Control<Machine> for AnyOrder {
    fn on_running(
        &mut self,
        children: &mut impl Children<Machine>,
        machine: &mut Machine,
    ) -> Status {
        let mut index = (machine.noise.number() << 4 ^ machine.noise.number()) as usize;
        // An index out of range panics in a debug build. A release build must cope with any.
        if cfg!(debug_assertions) {
            index %= children.len();
        }
        match machine.noise.number() {
            0 => children.halt(index, machine),
            1 => children.reset(index, machine),
            2 => return children.is_running(index).into_status(),
            3 => return children.tick(index, machine),
            _ => _ = children.tick(index, machine),
        }
        Status::Running
    }

    fn next_tick(&self, machine: &Machine) -> NextTick {
        machine.noise.next_tick()
    }
}

pub struct Fickle;

impl Decorator<Noise> for Fickle {
    const CAN_SUSPEND: bool = true;

    fn on_suspended(&mut self, noise: &mut Noise) {
        noise.touch();
    }

    fn on_resumed(&mut self, noise: &mut Noise) {
        noise.touch();
    }

    fn on_running(&mut self, child: &mut impl Child<Noise>, noise: &mut Noise) -> Status {
        match noise.number() {
            0 => child.halt(noise),
            1 => child.reset(noise),
            2 => return child.is_running().into_status(),
            _ => return child.tick(noise),
        }
        Status::Running
    }

    fn next_tick(&self, noise: &Noise) -> NextTick {
        noise.next_tick()
    }
}
