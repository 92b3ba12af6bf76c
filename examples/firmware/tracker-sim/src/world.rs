use core::cell::Cell;
use core::fmt::Arguments;

use embassy_time::{Duration, Instant, Timer};

use crate::Scenario;

/// One play of a scenario.
pub struct World<'a> {
    pub(crate) scenario: &'a Scenario,
    start: Instant,
    print: &'a dyn Fn(Arguments<'_>),
    pub(crate) moves: Cell<usize>,
    pub(crate) fixes: Cell<u8>,
    pub(crate) attaches: Cell<u8>,
    /// The modem's last command, and its argument.
    pub(crate) command: Cell<(u8, u8)>,
    pub(crate) is_updated: Cell<bool>,
    pub(crate) modem_is_on: Cell<bool>,
    pub(crate) gnss_is_on: Cell<bool>,
}

impl<'a> World<'a> {
    /// Starts now. `print` gets each line of the log.
    pub fn new(scenario: &'a Scenario, print: &'a dyn Fn(Arguments<'_>)) -> Self {
        print(format_args!("{}", scenario.name));
        Self {
            scenario,
            start: Instant::now(),
            print,
            moves: Cell::new(0),
            fixes: Cell::new(0),
            attaches: Cell::new(0),
            command: Cell::new((0, 0)),
            is_updated: Cell::new(false),
            modem_is_on: Cell::new(false),
            gnss_is_on: Cell::new(false),
        }
    }

    /// Ends when the tracker's switch is thrown.
    pub fn switched_off(&self) -> Timer {
        self.at(self.scenario.switched_off_at)
    }

    pub(crate) fn is_all_off(&self) -> bool {
        !self.modem_is_on.get() && !self.gnss_is_on.get()
    }

    pub(crate) fn at(&self, second: u64) -> Timer {
        Timer::at(self.start + Duration::from_secs(second))
    }

    pub(crate) fn second(&self) -> u64 {
        self.start.elapsed().as_secs()
    }

    pub(crate) fn log(&self, line: Arguments<'_>) {
        (self.print)(format_args!("{:5} s  {line}", self.second()));
    }
}
