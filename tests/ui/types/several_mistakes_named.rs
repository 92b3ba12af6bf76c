include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Sequence {
            Condition(|r| r.speed), // mistake
            Retry(0) { Action(Drive(1)) }, // mistake
            Action(Vote), // mistake
        }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
