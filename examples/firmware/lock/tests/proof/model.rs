//! The world around the lock, and what must hold in it.

use std::hash::Hash;

use bt_check::Checker;
use bt_core::{Clock, Tree};
use lock::{Battery, Board, Lock, Motor, Position, Reply, Summary};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::struct_excessive_bools, reason = "each is a wire")]
pub struct Fake {
    command: Option<Position>,
    /// An order is under way. The queue is not read then, so nothing is lost if commands wait.
    busy: bool,
    /// Between its ends it is, to the lock, at the end that it should leave.
    bolt: Position,
    door_closed: bool,
    overloaded: bool,
    battery: Battery,
    transmitted: bool,
    acknowledged: bool,
    motor: Motor,
    /// The motor was let go without the brake.
    coasted: bool,
    lamp: bool,
    radio: bool,
    /// Nothing reads it. The figures count it up, to make the same search larger.
    pub ballast: u8,
}

impl Clock for Fake {
    const HZ: u32 = 1_000;

    fn now(&self) -> u32 {
        0
    }
}

impl Board for Fake {
    fn take_command(&mut self) -> Option<Position> {
        assert!(!self.busy, "the model lets no command come during an order");
        self.busy = self.command.is_some();
        self.command.take()
    }

    fn reply(&mut self, _: Reply) {
        self.busy = false;
    }

    fn bolt(&self) -> Option<Position> {
        Some(self.bolt)
    }

    fn is_door_closed(&self) -> bool {
        self.door_closed
    }

    fn is_overloaded(&self) -> bool {
        self.overloaded
    }

    fn set_motor(&mut self, motor: Motor) {
        self.coasted |= self.is_driven() && motor == Motor::Off;
        self.motor = motor;
        self.busy |= self.is_driven();
        self.overloaded &= self.is_driven();
    }

    fn set_lamp(&mut self, lit: bool) {
        self.lamp = lit;
    }

    fn read_battery(&mut self) -> Battery {
        self.battery
    }

    fn power_radio(&mut self, on: bool) {
        self.radio = on;
        self.transmitted &= on;
        self.acknowledged &= on;
    }

    fn transmit(&mut self, _: Summary) {
        self.transmitted = true;
    }

    fn is_acknowledged(&self) -> bool {
        self.acknowledged
    }

    fn random(&mut self) -> u32 {
        u32::MAX
    }
}

impl Fake {
    fn is_driven(&self) -> bool {
        matches!(self.motor, Motor::Toward(_))
    }

    fn is_at_rest(&self) -> bool {
        self.motor == Motor::Off && !self.lamp && !self.radio
    }
}

pub type Rig = Lock<Fake>;

pub fn checker<T: Tree<Rig> + Clone + Eq + Hash>(tree: T) -> Checker<'static, T, Rig> {
    let board = Fake {
        command: None,
        busy: false,
        bolt: Position::Locked,
        door_closed: true,
        overloaded: false,
        battery: Battery::Good,
        transmitted: false,
        acknowledged: false,
        motor: Motor::Off,
        coasted: false,
        lamp: false,
        radio: false,
        ballast: 0,
    };
    let mut checker = Checker::new(tree, Lock::new(board));
    for goal in [Position::Locked, Position::Unlocked] {
        checker = checker
            .event(format!("a command to be {goal:?} comes"), move |l| {
                l.board.command = Some(goal).filter(|_| !l.board.busy);
            })
            .event(format!("the bolt is {goal:?}"), move |l| l.board.bolt = goal);
    }
    for level in [Battery::Good, Battery::Low, Battery::Critical] {
        checker =
            checker.event(format!("the battery is {level:?}"), move |l| l.board.battery = level);
    }
    checker
        .event("the door opens or closes", |l| l.board.door_closed ^= true)
        .event("the motor stalls or comes free", |l| l.board.overloaded ^= l.board.is_driven())
        .event("the gateway answers", |l| l.board.acknowledged = l.board.transmitted)
        // The lock knows of the battery only what it last read.
        .always("the motor only brakes on a critical battery", |l| {
            l.battery() != Battery::Critical || !l.board.is_driven()
        })
        .always("the bolt is not thrown at an open door", |l| {
            l.board.door_closed || l.board.motor != Motor::Toward(Position::Locked)
        })
        .always("every stroke ends with the brake", |l| !l.board.coasted)
        .never_together("Drive", "Braking")
        .after_halt("everything is off", |l| l.board.is_at_rest())
        .can_always_reach("at rest", |l| l.board.is_at_rest())
}
