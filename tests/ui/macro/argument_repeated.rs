include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Parallel(success = 1, success = 2) { Condition(|r| r.ready), Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
