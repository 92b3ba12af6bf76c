include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Sequence {
                Condition(|r| r.speed), // mistake
                Retry(0) { Action(Drive(1)) }, // mistake
                Action(Vote), // mistake
            }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
