//! The pump for the libraries that build a tree at run time.
//!
//! Neither has wind-downs, `held` or wake-ups, and bonsai-bt has no halts. So here leaves keep the
//! timers, the motor ramps down in a branch of its own, and the tree is ticked in every frame.

mod behaviortree;
mod bonsai;

pub use behaviortree::behaviortree;
pub use bonsai::bonsai;
use bt_core::Status::{self, Failure, Running, Success};

use crate::model::{AIR, BATTERY, DEBOUNCE, FAULT, FRAME, Fault, Key, MUTE, OCCLUSION};
use crate::model::{Phase, Pump, Step};
use crate::tree::{Job, dwell_left, pump};

/// What the leaves keep because no node does.
#[derive(Default)]
struct Memory {
    occluded_since: Option<u32>,
    waiting_since: u32,
    muted_since: u32,
    ramping_since: Option<u32>,
    /// A stroke has driven the motor in this tick.
    is_driven: bool,
}

type Leaf = fn(&mut Pump, &mut Memory) -> Status;
type Question = fn(&mut Pump) -> bool;

enum Plan {
    Action(Leaf),
    Sequence(Vec<Plan>),
    Fallback(Vec<Plan>),
    Parallel(Vec<Plan>),
    Forever(Box<Plan>),
    /// Asks on every tick. It is always below a `Forever`.
    WhileDoElse(Question, Box<[Plan; 2]>),
}

use Plan::{Action, Fallback, Parallel, Sequence};

fn forever(child: Plan) -> Plan {
    Plan::Forever(Box::new(child))
}

fn switch(arms: Vec<(Question, Plan)>, otherwise: Plan) -> Plan {
    let arms = arms.into_iter().rev();
    arms.fold(otherwise, |rest, (question, arm)| Plan::WhileDoElse(question, Box::new([arm, rest])))
}

fn until(holds: bool) -> Status {
    if holds { Success } else { Running }
}

/// An action that succeeds at once.
macro_rules! set {
    (|$pump:ident, $memory:pat_param| $effect:expr) => {
        Action(|$pump, $memory| {
            $effect;
            Success
        })
    };
}

fn firmware() -> Plan {
    let occlusion = Sequence(vec![
        Action(|p, m| {
            let is_occluded = p.occluded() && p.unlatched(OCCLUSION);
            m.occluded_since = is_occluded.then(|| m.occluded_since.unwrap_or(p.now));
            until(m.occluded_since.is_some_and(|since| p.now - since >= DEBOUNCE))
        }),
        set!(|p, _| p.nv.latched |= OCCLUSION),
    ]);
    Parallel(vec![
        forever(occlusion),
        Action(|p, _| {
            p.read_inputs();
            Running
        }),
        Fallback(vec![Sequence(vec![self_test(), therapy()]), Action(|_, _| Running)]),
        Action(motor),
        annunciator(),
        Action(|p, _| {
            (p.dt, p.key) = (0, None);
            Running
        }),
    ])
}

fn self_test() -> Plan {
    fn fail(p: &mut Pump, fault: Fault) -> Status {
        p.fault = Some(fault);
        p.nv.latched |= FAULT;
        Failure
    }
    Sequence(vec![
        Action(|p, _| if p.ram_bad { fail(p, Fault::Ram) } else { Success }),
        set!(|p, m| m.waiting_since = p.now),
        Action(|p, m| match p.now - m.waiting_since {
            ..500 => until(p.pressure > 0),
            _ => fail(p, Fault::Sensor),
        }),
    ])
}

fn motor(p: &mut Pump, m: &mut Memory) -> Status {
    if !std::mem::take(&mut m.is_driven) && p.driver_on {
        if p.now - *m.ramping_since.get_or_insert(p.now) >= FRAME {
            (p.speed, m.ramping_since) = (p.speed - 1, Some(p.now));
        }
        if p.speed == 0 {
            (p.driver_on, m.ramping_since) = (false, None);
        }
    }
    Running
}

fn stroke<const JOB: usize>(then: Plan) -> Plan {
    let is_off = || Action(|p, _| until(!p.driver_on));
    let drive = Action(|p, m| {
        let status = pump(p, [Job::Prime, Job::Step, Job::Bolus, Job::Kvo][JOB]);
        (p.driver_on, m.is_driven) = (true, status == Running);
        status
    });
    Sequence(vec![is_off(), drive, is_off(), then])
}

fn therapy() -> Plan {
    let calibrate = Sequence(vec![
        set!(|p, m| m.waiting_since = p.now),
        Action(|p, m| until(p.now - m.waiting_since >= 300)),
        set!(|p, _| p.calibrate()),
    ]);
    let ready = Sequence(vec![
        Action(|p, _| until(p.take(Key::Start))),
        set!(|p, _| p.nv.phase = Phase::Programme),
    ]);
    let phases = switch(
        vec![
            (|p| p.nv.phase == Phase::Calibrate, calibrate),
            (
                |p| p.nv.phase == Phase::Prime,
                stroke::<{ Job::Prime as _ }>(set!(|p, _| p.nv.phase = Phase::Ready)),
            ),
            (|p| p.nv.phase == Phase::Ready, ready),
            (|p| p.nv.phase == Phase::Programme, programme()),
            (
                |p| p.nv.phase == Phase::Kvo,
                stroke::<{ Job::Kvo as _ }>(set!(|p, _| p.nv.phase = Phase::Done)),
            ),
        ],
        Action(|_, _| Running),
    );
    let held = Sequence(vec![set!(|p, _| p.bolus_until = 0), Action(|_, _| Running)]);
    forever(switch(vec![(|p| p.may_run(), phases)], held))
}

fn programme() -> Plan {
    let wants_bolus: Question = |p| {
        if p.bolus_until == 0 && p.take(Key::Bolus) {
            p.bolus_until = p.nv.delivered + p.order.bolus;
        }
        p.bolus_until != 0
    };
    let dwell = Action(|p, _| {
        p.nv.dwelt += p.dt.min(dwell_left(p));
        if dwell_left(p) > 0 {
            return Running;
        }
        p.next_step();
        Success
    });
    switch(
        vec![
            (wants_bolus, stroke::<{ Job::Bolus as _ }>(set!(|p, _| p.bolus_until = 0))),
            (|p| matches!(p.step(), Some(Step::Dwell { .. })), dwell),
            (|p| p.step().is_some(), stroke::<{ Job::Step as _ }>(set!(|p, _| p.next_step()))),
        ],
        set!(|p, _| p.nv.phase = Phase::Kvo),
    )
}

fn sound<const TONE: u8>() -> Plan {
    Sequence(vec![
        set!(|p, _| (p.buzzer, p.muted) = (TONE, false)),
        Action(|p, _| until(p.take(Key::Mute))),
        set!(|p, m| (p.buzzer, p.muted, m.muted_since) = (0, true, p.now)),
        Action(|p, m| until(p.now - m.muted_since >= MUTE)),
    ])
}

fn annunciator() -> Plan {
    let quiet = vec![set!(|p, _| (p.buzzer, p.muted) = (0, false)), Action(|_, _| Running)];
    forever(switch(
        vec![
            (|p| p.top_alarm() == 0, Sequence(quiet)),
            (|p| p.top_alarm() == BATTERY, sound::<BATTERY>()),
            (|p| p.top_alarm() == OCCLUSION, sound::<OCCLUSION>()),
        ],
        sound::<AIR>(),
    ))
}
