use bt_core::observe::Stream;
use bt_core::prelude::*;

use crate::robot::{Fault, Robot, TICK_MS};
use crate::{Mission, Navigate, Recorder, Recover};

/// Ticks to the end, and gives the result and the time of each line in the journal.
fn play(tree: &mut impl Tree<Robot>, robot: &mut Robot) -> (Status, Vec<(u32, String)>) {
    let mut story = Vec::new();
    while robot.now() < 60_000 {
        let status = tree.tick(robot);
        let now = robot.now();
        let news = |line: String| (now, line.split_once("s  ").unwrap().1.to_owned());
        story.extend(robot.journal.drain(..).map(news));
        if status != Status::Running {
            return (status, story);
        }
        robot.pass_time();
    }
    panic!("still running after {story:#?}");
}

fn lines(story: &[(u32, String)]) -> Vec<&str> {
    story.iter().map(|(_, line)| line.as_str()).collect()
}

#[test]
fn the_mission_meets_each_fault_with_its_own_remedy() {
    let (status, story) = play(&mut Mission::new(), &mut Robot::new());
    let mut lines = lines(&story);
    lines.retain(|line| line.starts_with("fault") || line.starts_with("recovery"));
    lines.dedup();
    assert_eq!(
        lines,
        [
            "fault: NoPath",
            "recovery: waiting",
            "fault: NoPath",
            "fault: Stuck",
            "recovery: waiting",
            "fault: Stuck",
            "recovery: cannot spin",
            "recovery: backs up to (10, 7)",
        ]
    );
    assert_eq!(status, Status::Success);
}

#[test]
fn a_remedy_starts_only_when_the_drive_has_acknowledged_the_cancellation() {
    let (_, story) = play(&mut Mission::new(), &mut Robot::new());
    let cancellations: Vec<_> =
        story.windows(3).filter(|news| news[0].1.starts_with("asks the drive")).collect();
    // The planner's failure halts the drive from above, and the lost grip from within.
    assert_eq!(cancellations.len(), 2);
    for news in cancellations {
        assert_eq!(lines(&news[1..]), ["the drive has stopped", "recovery: waiting"]);
        assert_eq!([news[1].0, news[2].0], [news[0].0 + 3 * TICK_MS; 2]);
    }
}

#[test]
fn an_empty_battery_has_no_remedy() {
    let mut robot = Robot::new();
    robot.battery_percent = 2;
    let (status, story) = play(&mut Navigate::new(), &mut robot);
    assert_eq!(
        lines(&story[1..]),
        ["fault: BatteryEmpty", "asks the drive to cancel its goal", "the drive has stopped"]
    );
    assert_eq!((status, robot.last_fault), (Status::Failure, Some(Fault::BatteryEmpty)));
    assert!(!robot.motors_on);
}

#[test]
fn a_robot_that_stays_stuck_gives_up_after_one_round() {
    let (mut tree, mut robot) = (Recover::new(), Robot::new());
    robot.last_fault = Some(Fault::Stuck);
    let results = [(); 4].map(|()| play(&mut tree, &mut robot).0);
    assert_eq!(results, [Status::Success, Status::Success, Status::Success, Status::Failure]);
}

/// Run it with `--nocapture` for the figures in `docs/live.md`.
#[test]
fn the_stream_fits_a_link_of_9600_baud() {
    // A UART sends ten bits for each byte.
    const BYTES_A_TICK: usize = 960 * TICK_MS as usize / 1_000;
    let (mut tree, mut robot) = (Mission::new(), Robot::new());
    let (mut recorder, mut stream) = (Recorder::new(&tree, Robot::HZ), Stream::new());
    let (mut sent, mut busy_ticks, mut longest_busy) = (0, 0, 0);
    while tree.tick_observed(&mut robot, &mut recorder) == Status::Running {
        let mut room = BYTES_A_TICK;
        recorder.drain(&mut stream, tree.outline(), |bytes| {
            let taken = bytes.len().min(room);
            room -= taken;
            taken
        });
        sent += BYTES_A_TICK - room;
        busy_ticks = if room == 0 { busy_ticks + 1 } else { 0 };
        longest_busy = longest_busy.max(busy_ticks * TICK_MS);
        robot.pass_time();
        recorder.at(robot.now());
    }
    println!("{sent} B in {} ms, and busy for up to {longest_busy} ms", robot.now());
    // So each repeat of the outline, with all changes, is through before the next is due.
    assert!(robot.now() > 10_000 && longest_busy < 5_000, "busy for {longest_busy} ms");
}
