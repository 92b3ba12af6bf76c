include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Sequence {
                Retry(0) { Action(Drive(1)) }, // mistake
                Selector { Condition(|r| r.ready), Action(Drive(1)) }, // mistake
                Inverter { Condition(|r| r.ready), Action(Drive(1)) }, // mistake
                Sleep(5), // mistake
            }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
