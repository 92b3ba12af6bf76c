//! The tree's context, with one method for each leaf that needs more than the board.

use bt_core::{Clock, Status};
use uplink::Link;

use crate::{Battery, Board, Fault, Motor, Position, Summary};

/// The context of a [`SmartLock`](crate::SmartLock).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lock<B> {
    /// The peripherals.
    pub board: B,
    battery: Battery,
    /// The order being carried out: its goal, or once it has gone wrong, also why.
    order: Option<(Position, Option<Fault>)>,
    /// The last order was to unlock, and succeeded. So a relock that fails is not tried for ever.
    relock: bool,
}

impl<B: Board> Lock<B> {
    /// A lock with no order. Its battery counts as critical until the first tick has read it.
    pub const fn new(board: B) -> Self {
        Self { board, battery: Battery::Critical, order: None, relock: false }
    }

    /// The last reading of the battery.
    pub const fn battery(&self) -> Battery {
        self.battery
    }

    pub(crate) fn read_battery(&mut self) {
        self.battery = self.board.read_battery();
    }

    pub(crate) fn take_command(&mut self) -> bool {
        self.board.take_command().map(|goal| self.begin(goal)).is_some()
    }

    pub(crate) fn is_left_unlocked(&self) -> bool {
        self.relock && self.board.is_door_closed()
    }

    pub(crate) fn begin(&mut self, goal: Position) {
        self.order = Some((goal, None));
        self.relock = false;
    }

    pub(crate) fn goal(&self) -> Option<Position> {
        self.order.map(|(goal, _)| goal)
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.board.bolt() == self.goal()
    }

    /// Locking needs enough charge to unlock again.
    pub(crate) fn can_afford_goal(&self) -> bool {
        self.battery == Battery::Good || self.goal() == Some(Position::Unlocked)
    }

    pub(crate) fn drive(&mut self) -> Status {
        match self.goal() {
            Some(goal) if !self.has_arrived() => {
                self.board.set_motor(Motor::Toward(goal));
                Status::Running
            }
            _ => Status::Success,
        }
    }

    pub(crate) fn note(&mut self, fault: Fault) {
        if let Some((_, last_fault)) = &mut self.order {
            *last_fault = Some(fault);
        }
    }

    /// The fault of a first attempt is of no interest once the second has succeeded.
    pub(crate) fn confirm(&mut self) {
        if let Some((goal, _)) = self.order.take() {
            self.relock = goal == Position::Unlocked;
            self.board.reply(Ok(goal));
        }
    }

    pub(crate) fn explain(&mut self) {
        if let Some((_, Some(fault))) = self.order.take() {
            self.board.reply(Err(fault));
        }
    }
}

impl<B: Board> Clock for Lock<B> {
    const HZ: u32 = B::HZ;

    fn now(&self) -> u32 {
        self.board.now()
    }
}

impl<B: Board> Link for Lock<B> {
    fn power_radio(&mut self, on: bool) {
        self.board.power_radio(on);
    }

    fn send_report(&mut self) {
        self.board.transmit(Summary { battery: self.battery, bolt: self.board.bolt() });
    }

    fn is_acknowledged(&self) -> bool {
        self.board.is_acknowledged()
    }

    fn random(&mut self) -> u32 {
        self.board.random()
    }
}
