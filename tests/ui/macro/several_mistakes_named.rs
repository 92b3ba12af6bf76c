include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Sequence {
            Retry(0) { Action(Drive(1)) }, // mistake
            Selector { Condition(|r| r.ready), Action(Drive(1)) }, // mistake
            Inverter { Condition(|r| r.ready), Action(Drive(1)) }, // mistake
            Sleep(5), // mistake
        }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
