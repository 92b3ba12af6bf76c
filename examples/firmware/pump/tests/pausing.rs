//! The whole firmware on a simulated clock, ticked only when it asks.

use std::time::Duration;

use bt_core::NextTick;
use bt_core::prelude::*;
use infusion_pump::{Dose, FRAME_MILLIS, Firmware, Key, Latches, Order, Pump, Step};

static ORDER: Order = Order {
    primed: 200,
    steps: &[
        Step::Infuse(Dose { rate: 2, until: 1_000 }),
        Step::Dwell(Duration::from_mins(1)),
        Step::Infuse(Dose { rate: 3, until: 3_000 }),
    ],
    limit: 3_000,
    bolus: 400,
    end: 3_100,
};

type Event = (u32, fn(&mut Pump));
const START: Event = (3_000, |p| p.key = Some(Key::Start));

/// Plays the events, and gives each time at which the motor took up a higher speed, with that speed.
fn strokes(events: &[Event]) -> Vec<(u32, u8)> {
    let (mut tree, mut pump) = (Firmware::new(), Pump::new(&ORDER, Latches::default(), 0));
    #[cfg(feature = "snapshots")]
    let mut largest = 0;
    let (mut due, mut strokes) = (0, Vec::new());
    for now in (0..200_000).step_by(FRAME_MILLIS as usize) {
        pump.now = now;
        pump.turn_motor();
        for (_, event) in events.iter().filter(|(time, _)| *time == now) {
            event(&mut pump);
            due = now;
        }
        while due <= now {
            let speed = pump.speed;
            due = match tree.tick_scheduled(&mut pump).1 {
                NextTick::Now => now,
                NextTick::In(millis) => now + millis,
                NextTick::OnEvent => u32::MAX,
            };
            #[cfg(feature = "snapshots")]
            if let Some(snapshot) = tree.snapshot(&mut pump) {
                let bytes = postcard::to_slice(&snapshot, &mut [0; 128]).unwrap().len();
                largest = largest.max(bytes);
            }
            strokes.extend((pump.speed > speed).then_some((now, pump.speed)));
        }
    }
    #[cfg(feature = "snapshots")]
    {
        println!("the largest snapshot has {largest} bytes");
        assert!(largest <= 64);
    }
    assert_eq!((pump.plunger, pump.driver_on), (ORDER.end, false));
    strokes
}

fn speeds(events: &[Event]) -> Vec<u8> {
    strokes(events).into_iter().map(|(_, speed)| speed).collect()
}

#[test]
fn a_pause_in_a_dwell_makes_it_longer_by_just_that_time() {
    let pause: fn(&mut Pump) = |p| p.key = Some(Key::Pause);
    let (after_the_dwell, _) = strokes(&[START])[2];
    assert_eq!(
        strokes(&[START, (30_000, pause), (45_000, pause)])[2],
        (after_the_dwell + 15_000, 3)
    );
}

#[test]
fn a_step_goes_on_after_a_bolus() {
    assert_eq!(speeds(&[START]), [4, 2, 3]);
    assert_eq!(speeds(&[START, (4_000, |p| p.key = Some(Key::Bolus))]), [4, 2, 4, 2, 3]);
}

#[test]
fn after_an_occlusion_it_waits_for_the_operator_and_goes_on() {
    let strokes = strokes(&[
        START,
        (5_000, |p| p.pressure = 80),
        (9_000, |p| (p.pressure, p.key) = (10, Some(Key::Acknowledge))),
        (12_000, |p| p.key = Some(Key::Pause)),
    ]);
    assert_eq!(strokes[1..3], [(3_000, 2), (12_000, 2)]);
}
