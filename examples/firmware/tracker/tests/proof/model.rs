//! How the tracker's futures can end, and what must hold whichever way they do.

use std::convert::Infallible;
use std::fmt;
use std::hash::{Hash, Hasher};

use bt_check::Checker;
use embassy_sync::mutex::Mutex;
use tracker::{Board, Device, Drivers, Fault, Fix, Gauge, Health, ModemError};
use tracker_sim::{SCENARIOS, Sim, World};

use super::Tracker;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Modem {
    #[default]
    Off,
    On,
    /// It has been told to power down, and has answered or had its time.
    Dismissed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Fake {
    modem: Modem,
    gnss_is_on: bool,
    /// The battery was found unfit in an earlier tick, and has not been found fit since.
    is_alarmed: bool,
    has_just_published: bool,
    was_left_on: bool,
    was_cut_rudely: bool,
    has_sent_while_alarmed: bool,
    has_talked_to_nobody: bool,
}

// The checker makes no future, so the simulator's parts only fill the types.
impl Board for Fake {
    type MotionPin = Sim<'static>;
    type GnssUart = <Sim<'static> as Board>::GnssUart;
    type ModemUart = Sim<'static>;
    type Bus = Sim<'static>;
    type Flash = Sim<'static>;

    fn gnss_on(&mut self) {
        self.gnss_is_on = true;
    }

    fn gnss_off(&mut self) {
        self.gnss_is_on = false;
    }

    fn cut_modem_rail(&mut self) {
        self.was_cut_rudely |= self.modem == Modem::On;
        self.modem = Modem::Off;
    }

    fn report(&mut self, fault: Fault) {
        if fault == Fault::StuckOn {
            self.dismiss();
        }
    }
}

impl Fake {
    fn is_all_off(self) -> bool {
        self.modem == Modem::Off && !self.gnss_is_on
    }

    /// Whatever came before has ended.
    fn begin(&mut self) {
        self.was_left_on |= !self.is_all_off();
    }

    fn power_up(&mut self) {
        self.begin();
        self.modem = Modem::On;
        self.transmit();
    }

    fn transmit(&mut self) {
        self.has_talked_to_nobody |= self.modem != Modem::On;
        self.has_sent_while_alarmed |= self.is_alarmed;
    }

    fn dismiss(&mut self) {
        if self.modem == Modem::On {
            self.modem = Modem::Dismissed;
        }
    }
}

/// A device that can be compared, by all but its drivers.
pub struct Rig(Device<'static, Fake>);

impl Rig {
    fn new() -> Self {
        let sim = Sim(Box::leak(Box::new(World::new(&SCENARIOS[0], &|_| ()))));
        let Drivers { accel, gnss, modem, flash } = sim.drivers();
        let io = Box::leak(Box::new(Mutex::new(Drivers { accel, gnss, modem, flash })));
        let gauge = Box::leak(Box::new(Mutex::new(Gauge(sim))));
        Self(Device { board: Fake::default(), io, gauge, unfit: None })
    }

    fn state(&self) -> impl Eq + Hash + fmt::Debug {
        let Device { board, io: _, gauge: _, unfit } = self.0;
        (board, unfit)
    }
}

impl Clone for Rig {
    fn clone(&self) -> Self {
        Self(Device { ..self.0 })
    }
}

impl PartialEq for Rig {
    fn eq(&self, other: &Self) -> bool {
        self.state() == other.state()
    }
}

impl Eq for Rig {}

impl Hash for Rig {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state().hash(hasher);
    }
}

impl fmt::Debug for Rig {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state().fmt(formatter)
    }
}

bt_core::bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    pub tree Rigged for Rig { SubTree(Tracker::<'static, Fake>::new(), context = |rig| &mut rig.0) }
}

/// An outcome that has this effect on the board, and gives `output`.
fn after<O: Copy>(effect: fn(&mut Fake), output: O) -> impl Fn(&mut Rig) -> O {
    move |rig| {
        effect(&mut rig.0.board);
        output
    }
}

pub fn checker() -> Checker<'static, Rigged, Rig> {
    let reading = |millivolts| Ok::<_, Fault>(Health { millivolts, celsius: 20 });
    let (done, refused) = (Ok::<(), ModemError>(()), Err::<(), _>(ModemError::Io));
    let publish = |fake: &mut Fake| {
        fake.transmit();
        fake.has_just_published = true;
    };
    Checker::new(Rigged::new(), Rig::new())
        .event("a moment passes", |Rig(device)| {
            device.board.is_alarmed = device.unfit.is_some();
            device.board.has_just_published = false;
        })
        .outcome("Gauge", "fit", after(|fake| fake.is_alarmed = false, reading(3_900)))
        .outcome("Gauge", "low", move |_| reading(3_100))
        .outcome("Gauge", "no answer", |_| Err::<Health, _>(Fault::Gauge))
        .outcome("Moves", "it moves", after(Fake::begin, Ok::<(), Infallible>(())))
        .outcome("Fix", "a fix", |_| Ok::<_, Fault>(Fix { latitude: 1, longitude: 1 }))
        .outcome("Fix", "garbage", |_| Err::<Fix, _>(Fault::Gnss))
        .outcome("Up", "up", after(Fake::power_up, done))
        .outcome("Up", "its answer is lost", after(Fake::power_up, refused))
        .outcome("Attach", "attached", after(Fake::transmit, done))
        .outcome("Attach", "refused", after(Fake::transmit, refused))
        .outcome("Publish", "published", after(publish, done.map(|()| false)))
        .outcome("Publish", "an update is on offer", after(publish, done.map(|()| true)))
        .outcome("Publish", "refused", after(Fake::transmit, refused.map(|()| false)))
        .outcome("Chunk", "stored", after(Fake::transmit, Ok::<(), Fault>(())))
        .outcome("Chunk", "lost", after(Fake::transmit, Err::<(), _>(Fault::Flash)))
        .outcome("Down", "down", after(Fake::dismiss, done))
        .outcome("Down", "refused", after(Fake::dismiss, refused))
        .always("everything is off after every ending", |rig| !rig.0.board.was_left_on)
        .always("the modem is told before its rail is cut", |rig| !rig.0.board.was_cut_rudely)
        .always("nothing transmits while unfit", |rig| !rig.0.board.has_sent_while_alarmed)
        .always("the modem is up for every command", |rig| !rig.0.board.has_talked_to_nobody)
        .after_cancel("everything is shut down", |rig| {
            rig.0.board.is_all_off() && !rig.0.board.was_cut_rudely
        })
        .after_halt("everything is off", |rig| rig.0.board.is_all_off())
        .can_always_reach("a report", |rig| rig.0.board.has_just_published)
}
