//! The charger on mocked peripherals, which check every transfer and every change of a pin.

use bt_core::prelude::*;
use charger::{Board, ChargeCycle, Charger, Fault, Hardware, Phase, State};
use embedded_hal::i2c::ErrorKind;
use embedded_hal_mock::eh1::digital::State::{High, Low};
use embedded_hal_mock::eh1::digital::Transaction as Pin;
use embedded_hal_mock::eh1::{MockError, digital, i2c, pwm};

const BROKEN: MockError = MockError::Io(std::io::ErrorKind::Other);

struct Mocked;

impl Board for Mocked {
    type Bus = i2c::Mock;
    type Setpoint = pwm::Mock;
    type Enable = digital::Mock;
    type Led = digital::Mock;
    #[cfg(feature = "supply-sense")]
    type SupplyGood = digital::Mock;
    type Clock = Millis;
}

struct Millis(u32);

impl Clock for Millis {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        self.0
    }
}

/// Everything that one tick or halt may do to the peripherals.
#[derive(Default)]
struct Traffic {
    bus: Vec<i2c::Transaction>,
    setpoint: Vec<pwm::Transaction>,
    enable: Vec<Pin>,
    led: Vec<Pin>,
    #[cfg(feature = "supply-sense")]
    supply: Vec<Pin>,
}

impl Traffic {
    fn plugged_in() -> Self {
        Self {
            #[cfg(feature = "supply-sense")]
            supply: vec![Pin::get(High)],
            ..Self::default()
        }
    }

    /// The addresses and scales are written out, to check those of the driver.
    fn reading(millivolts: i16, milliamps: i16, celsius: i16) -> Self {
        let registers =
            [(0x40, 2, millivolts / 5 * 4), (0x40, 1, milliamps * 10), (0x48, 0, celsius * 256)];
        let bus = registers.map(|(device, register, value)| {
            i2c::Transaction::write_read(device, vec![register], value.to_be_bytes().into())
        });
        Self { bus: bus.into(), ..Self::plugged_in() }
    }

    /// A reading whose last transfer fails.
    fn bus_error() -> Self {
        let mut traffic = Self::reading(3_700, 0, 25);
        let last = traffic.bus.pop().unwrap();
        traffic.bus.push(last.with_error(ErrorKind::Bus));
        traffic
    }

    fn duty(mut self, duty: u16) -> Self {
        self.setpoint.push(pwm::Transaction::max_duty_cycle(u16::MAX));
        self.setpoint.push(pwm::Transaction::set_duty_cycle(duty));
        self
    }

    fn enable(mut self, change: Pin) -> Self {
        self.enable.push(change);
        self
    }

    fn led(mut self, change: Pin) -> Self {
        self.led.push(change);
        self
    }

    fn power_on(self) -> Self {
        self.duty(0).enable(Pin::set(High))
    }

    fn power_off(self) -> Self {
        self.enable(Pin::set(Low)).duty(0)
    }
}

#[derive(Default)]
struct Test {
    tree: ChargeCycle<Mocked>,
    state: State,
    millis: u32,
}

impl Test {
    /// One that has just started to charge a half-full cell.
    fn charging() -> Self {
        let mut test = Self::default();
        test.tick(0, Traffic::reading(3_700, 0, 25), Status::Running);
        test.tick(1_000, Traffic::reading(3_700, 0, 25).power_on().duty(1_000), Status::Running);
        assert_eq!(test.state.phase(), Phase::ConstantCurrent);
        test
    }

    #[track_caller]
    fn tick(&mut self, after_ms: u32, traffic: Traffic, expected: Status) {
        self.millis += after_ms;
        assert_eq!(self.expecting(traffic, |tree, charger| tree.tick(charger)), expected);
    }

    fn expecting<T>(
        &mut self,
        traffic: Traffic,
        call: impl FnOnce(&mut ChargeCycle<Mocked>, &mut Charger<'_, Mocked>) -> T,
    ) -> T {
        let Traffic { bus, setpoint, enable, led, .. } = traffic;
        let mut hardware = Hardware::<Mocked> {
            bus: i2c::Mock::new(&bus),
            setpoint: pwm::Mock::new(&setpoint),
            enable: digital::Mock::new(&enable),
            led: digital::Mock::new(&led),
            #[cfg(feature = "supply-sense")]
            supply_good: digital::Mock::new(&traffic.supply),
            clock: Millis(self.millis),
        };
        let result =
            call(&mut self.tree, &mut Charger { hardware: &mut hardware, state: &mut self.state });
        hardware.bus.done();
        hardware.setpoint.done();
        hardware.enable.done();
        hardware.led.done();
        #[cfg(feature = "supply-sense")]
        hardware.supply_good.done();
        result
    }
}

#[test]
fn a_flat_cell_goes_through_every_phase_and_is_left_alone_until_it_runs_down() {
    let mut test = Test::default();
    test.tick(0, Traffic::reading(2_800, 0, 25), Status::Running);
    test.tick(1_000, Traffic::reading(2_800, 0, 25).power_on().duty(1_000), Status::Running);
    test.tick(100, Traffic::reading(2_900, 190, 25).duty(1_080), Status::Running);
    assert_eq!(test.state.phase(), Phase::Precharge);

    test.tick(
        400,
        Traffic::reading(3_000, 200, 25).duty(2_080).led(Pin::set(High)),
        Status::Running,
    );
    assert_eq!(test.state.phase(), Phase::ConstantCurrent);

    test.tick(100, Traffic::reading(4_205, 500, 25).duty(1_920), Status::Running);
    assert_eq!(test.state.phase(), Phase::ConstantVoltage);

    let finish =
        Traffic::reading(4_200, 100, 25).power_off().led(Pin::set(Low)).led(Pin::set(High));
    test.tick(100, finish, Status::Success);
    test.tick(100, Traffic::reading(4_050, 0, 25), Status::Running);
    test.tick(100, Traffic::bus_error(), Status::Running);
    assert_eq!((test.state.phase(), test.state.fault()), (Phase::Full, None));

    let mut restart = Traffic::reading(4_045, 0, 25).led(Pin::set(Low));
    restart.bus.extend(restart.bus.clone());
    test.tick(100, restart, Status::Running);
    assert_eq!(test.state.phase(), Phase::Idle);
}

#[test]
fn a_halt_switches_off() {
    let mut test = Test::charging();
    test.expecting(Traffic::default().power_off(), |tree, charger| tree.halt(charger));
    assert_eq!((test.state.phase(), test.state.fault()), (Phase::Idle, None));
}

#[test]
fn heat_pauses_the_charge_until_the_cell_is_well_below_the_limit() {
    let mut test = Test::charging();
    test.tick(100, Traffic::reading(3_700, 30, 45).power_off(), Status::Running);
    test.tick(5_000, Traffic::reading(3_700, 0, 40), Status::Running);
    assert_eq!(test.state.phase(), Phase::Paused);
    test.tick(5_000, Traffic::reading(3_700, 0, 39), Status::Running);
    test.tick(1_000, Traffic::reading(3_700, 0, 39).power_on().duty(1_000), Status::Running);
}

#[test]
fn one_bus_error_switches_off_and_three_in_a_row_are_a_fault() {
    let mut test = Test::charging();
    test.tick(100, Traffic::bus_error().power_off(), Status::Running);
    test.tick(100, Traffic::bus_error(), Status::Running);
    test.tick(100, Traffic::reading(3_700, 0, 25), Status::Running);

    test.tick(100, Traffic::bus_error(), Status::Running);
    test.tick(100, Traffic::bus_error(), Status::Running);
    test.tick(100, Traffic::bus_error(), Status::Failure);
    test.tick(100, Traffic::plugged_in().power_off(), Status::Failure);
    assert_eq!(test.state.fault(), Some(Fault::Sensor));

    test.state.clear_fault();
    test.tick(100, Traffic::reading(3_700, 0, 25), Status::Running);
}

#[test]
fn a_reading_out_of_limits_is_a_fault() {
    for (millivolts, milliamps) in [(1_995, 0), (4_255, 0), (3_700, 1_301)] {
        let mut test = Test::charging();
        test.tick(100, Traffic::reading(millivolts, milliamps, 25).power_off(), Status::Failure);
        assert_eq!(test.state.fault(), Some(Fault::OutOfLimits));
    }
}

#[test]
fn an_error_while_switching_on_switches_off() {
    let mut test = Test::default();
    test.tick(0, Traffic::reading(3_700, 0, 25), Status::Running);
    let attempt = Traffic::reading(3_700, 0, 25).duty(0).enable(Pin::set(High).with_error(BROKEN));
    test.tick(1_000, attempt.power_off(), Status::Failure);
    assert_eq!(test.state.fault(), Some(Fault::PowerStage));
}

#[test]
fn an_error_while_switching_off_still_zeroes_the_setpoint_and_is_tried_again() {
    let mut test = Test::charging();
    let attempt = Traffic::default().enable(Pin::set(Low).with_error(BROKEN)).duty(0);
    test.expecting(attempt, |tree, charger| tree.halt(charger));
    test.tick(100, Traffic::plugged_in().power_off(), Status::Failure);
    assert_eq!(test.state.fault(), Some(Fault::PowerStage));
}

#[cfg(feature = "supply-sense")]
#[test]
fn a_supply_that_is_gone_or_unreadable_switches_off_without_a_fault() {
    for reading in [Pin::get(Low), Pin::get(High).with_error(BROKEN)] {
        let mut test = Test::charging();
        let traffic = Traffic { supply: vec![reading], ..Traffic::default() };
        test.tick(100, traffic.power_off(), Status::Failure);
        assert_eq!(test.state.fault(), None);
    }
}
