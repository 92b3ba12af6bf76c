//! The charger on drivers that do next to nothing, so that its own flash can be measured.

#![no_std]
#![no_main]

use core::hint::black_box;

use bt_core::prelude::*;
use charger::{Board, ChargeCycle, Charger, Hardware, State};
use embedded_hal::{digital, i2c, pwm};

/// Any peripheral. Its results are hidden from the optimiser, so no error path is dropped.
struct Opaque;

impl Board for Opaque {
    type Bus = Self;
    type Setpoint = Self;
    type Enable = Self;
    type Led = Self;
    type SupplyGood = Self;
    type Clock = Self;
}

#[inline(never)]
fn call<T, E>(value: T, error: E) -> Result<T, E> {
    if black_box(true) { Ok(black_box(value)) } else { Err(error) }
}

impl Clock for Opaque {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        black_box(0)
    }
}

impl i2c::ErrorType for Opaque {
    type Error = i2c::ErrorKind;
}

impl i2c::I2c for Opaque {
    fn transaction(
        &mut self,
        device: u8,
        steps: &mut [i2c::Operation<'_>],
    ) -> Result<(), Self::Error> {
        call((device, steps), i2c::ErrorKind::Other).map(drop)
    }
}

impl pwm::ErrorType for Opaque {
    type Error = pwm::ErrorKind;
}

impl pwm::SetDutyCycle for Opaque {
    fn max_duty_cycle(&self) -> u16 {
        black_box(0)
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Self::Error> {
        call(duty, pwm::ErrorKind::Other).map(drop)
    }
}

impl digital::ErrorType for Opaque {
    type Error = digital::ErrorKind;
}

impl digital::OutputPin for Opaque {
    fn set_low(&mut self) -> Result<(), Self::Error> {
        call(false, digital::ErrorKind::Other).map(drop)
    }

    fn set_high(&mut self) -> Result<(), Self::Error> {
        call(true, digital::ErrorKind::Other).map(drop)
    }
}

impl digital::InputPin for Opaque {
    fn is_high(&mut self) -> Result<bool, Self::Error> {
        call(true, digital::ErrorKind::Other)
    }

    fn is_low(&mut self) -> Result<bool, Self::Error> {
        call(false, digital::ErrorKind::Other)
    }
}

#[linked::entry]
fn main() -> ! {
    linked::idle_if_baseline();
    let mut tree = ChargeCycle::new();
    let mut state = State::new();
    let mut hardware = Hardware::<Opaque> {
        bus: Opaque,
        setpoint: Opaque,
        enable: Opaque,
        led: Opaque,
        supply_good: Opaque,
        clock: Opaque,
    };
    loop {
        let (tree, state, halt) = black_box((&mut tree, &mut state, false));
        linked::tick_or_halt(tree, &mut Charger { hardware: &mut hardware, state }, halt);
    }
}
