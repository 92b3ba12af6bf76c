include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            ParallelAll(failure = 3) { Condition(|r| r.ready), Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
