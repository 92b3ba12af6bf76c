use bt_core::Clock;

/// The lock's hardware. No method may block.
///
/// The tree sleeps while it waits, so a change in what is marked *wakes* must raise an interrupt.
pub trait Board: Clock {
    /// Takes the oldest command from the queue: where the bolt should go. *Wakes.*
    fn take_command(&mut self) -> Option<Position>;

    /// Answers the command last taken, or tells of the lock's own relocking.
    fn reply(&mut self, reply: Reply);

    /// The end switch that the bolt presses, if any. *Wakes.*
    fn bolt(&self) -> Option<Position>;

    /// Whether the door is in its frame. *Wakes.*
    fn is_door_closed(&self) -> bool;

    /// Whether the motor draws its stall current, as it also does briefly when it starts. *Wakes.*
    fn is_overloaded(&self) -> bool;

    /// Sets the motor's driver.
    fn set_motor(&mut self, motor: Motor);

    /// Lights the lamp or puts it out.
    fn set_lamp(&mut self, lit: bool);

    /// Measures the battery.
    fn read_battery(&mut self) -> Battery;

    /// Switches the radio on or off. Off also forgets an acknowledgement.
    fn power_radio(&mut self, on: bool);

    /// Starts to send a report.
    fn transmit(&mut self, summary: Summary);

    /// Whether the gateway has answered. *Wakes.*
    fn is_acknowledged(&self) -> bool;

    /// Any number, different from device to device.
    fn random(&mut self) -> u32;
}

/// An end of the bolt's travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// Out, in the frame.
    Locked,
    /// Drawn back.
    Unlocked,
}

/// What the motor's driver does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motor {
    /// Asleep.
    Off,
    /// Drives the bolt there.
    Toward(Position),
    /// Shorts the windings, which takes nothing from the battery.
    Brake,
}

/// What the battery is still good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Battery {
    /// Anything.
    Good,
    /// Unlocking only, so that nobody is locked out.
    Low,
    /// The motor would reset the processor.
    Critical,
}

/// Why the bolt did not get where it should.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// The battery is too weak for that stroke.
    Battery,
    /// The bolt would miss the frame.
    DoorOpen,
    /// The motor stalled.
    Jammed,
    /// The motor turned, and the bolt did not arrive.
    Timeout,
}

/// Where the bolt went, or why it did not.
pub type Reply = Result<Position, Fault>;

/// What the hourly report says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Summary {
    /// The last reading.
    pub battery: Battery,
    /// `None` between the ends.
    pub bolt: Option<Position>,
}
