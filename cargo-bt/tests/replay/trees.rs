//! The trees that are recorded.

use bt_core::observe::{FlightRecorder, Stream};
use bt_core::prelude::*;

/// The motor moves until `until`, and is jammed from `jam`.
pub struct Door {
    pub now: u32,
    pub until: u32,
    pub jam: u32,
}

bt! {
    pub tree Open for Door {
        ReactiveSequence {
            "Free": Condition(|d| d.now < d.jam),
            Sequence { SubTree(Slide::new()), "Hold": AlwaysRunning },
        }
    }
}

bt! {
    pub tree Slide for Door {
        "Move": Action(|d| if d.now < d.until { Status::Running } else { Status::Success })
    }
}

/// From 1 s to 4 s at 100 Hz. The door is open at 2.5 s, and jams at 3.9 s.
pub fn open<const BYTES: usize>() -> FlightRecorder<{ Open::NODE_COUNT }, BYTES> {
    let mut tree = Open::new();
    let mut recorder = FlightRecorder::new(&tree, 1_000);
    for now in (1_000..=4_000).step_by(10) {
        let _ = tree.tick_observed(&mut Door { now, until: 2_500, jam: 3_900 }, recorder.at(now));
    }
    recorder
}

pub type Dice = fastrand::Rng;

fn is_safe(dice: &mut Dice) -> bool {
    dice.u8(..) > 4
}

fn work(dice: &mut Dice) -> Status {
    match dice.u8(..20) {
        0 => Status::Failure,
        1..=4 => Status::Success,
        _ => Status::Running,
    }
}

bt! {
    pub tree Job for Dice {
        ReactiveSequence {
            Probe(is_safe),
            Retry(2) {
                Finally { Parallel { Action(work), "Watch": Action(work) }, "Park": Action(work) },
            },
        }
    }
}

bt! {
    pub tree Cell for Dice {
        Fallback {
            Sequence { SubTree(Job::new()), SubTree(Job::new()), SubTree(Job::new()) },
            Parallel { SubTree(Job::new()), SubTree(Job::new()) },
        }
    }
}

bt! {
    pub tree Line for Dice {
        ParallelAll {
            SubTree(Cell::new()),
            SubTree(Cell::new()),
            SubTree(Cell::new()),
            SubTree(Cell::new()),
            SubTree(Cell::new()),
        }
    }
}

bt! {
    /// Over 1,000 nodes.
    pub tree Plant for Dice {
        ParallelAll {
            SubTree(Line::new()),
            SubTree(Line::new()),
            SubTree(Line::new()),
            SubTree(Line::new()),
            SubTree(Line::new()),
        }
    }
}

bt! {
    pub tree Awkward for &'static str {
        Switch(|text| *text) {
            "</script>" => AlwaysFailure,
            _ => Sequence {
                "</script><script>document.title = 1</script>": AlwaysSuccess,
                "<!--<script> <img src=x> &amp; {data} ${1}": AlwaysSuccess,
                "a/b[2] \"c\" \\": AlwaysSuccess,
                "two\nlines \x1b[31m \u{202e}": AlwaysSuccess,
                "물건  집기": AlwaysSuccess,
                "물건  집기": AlwaysSuccess,
            },
        }
    }
}

pub fn awkward() -> Vec<u8> {
    let mut tree = Awkward::new();
    let mut recorder = FlightRecorder::<{ Awkward::NODE_COUNT }, 64>::new(&tree, 1_000);
    assert_eq!(tree.tick_observed(&mut "", &mut recorder), Status::Success);
    crate::dump(&recorder, tree.outline())
}

/// A seeded run at 100 Hz: what its link took after each tick, and its dump.
pub struct Streamed {
    pub ticks: Vec<Vec<u8>>,
    pub dump: Vec<u8>,
}

impl Streamed {
    /// The link takes `bytes_a_tick`, and at the end all that is left.
    pub fn of<const NODES: usize, const BYTES: usize>(
        mut tree: impl Tree<Dice>,
        ticks: u32,
        bytes_a_tick: usize,
    ) -> Self {
        let mut recorder = FlightRecorder::<NODES, BYTES>::new(&tree, 1_000);
        let (mut stream, mut dice) = (Stream::new(), Dice::with_seed(1));
        let tick = |tick| {
            let _ = tree.tick_observed(&mut dice, recorder.at(tick * 10));
            let (room, mut sent) =
                (if tick < ticks { bytes_a_tick } else { usize::MAX }, Vec::new());
            recorder.drain(&mut stream, tree.outline(), |bytes| {
                let taken = &bytes[..bytes.len().min(room - sent.len())];
                sent.extend(taken);
                taken.len()
            });
            sent
        };
        let ticks = (0..=ticks).map(tick).collect();
        Self { ticks, dump: crate::dump(&recorder, tree.outline()) }
    }

    /// A `Cell` for 20 s, over a link that takes everything.
    pub fn cell() -> Self {
        Self::of::<{ Cell::NODE_COUNT }, 20_000>(Cell::new(), 2_000, usize::MAX)
    }

    /// A `Job` for a second.
    pub fn job() -> Self {
        Self::of::<{ Job::NODE_COUNT }, 20_000>(Job::new(), 100, usize::MAX)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.ticks.concat()
    }
}
