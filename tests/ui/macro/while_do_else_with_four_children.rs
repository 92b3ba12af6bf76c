include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            WhileDoElse {
                Condition(|r| r.ready),
                Action(Drive(1)),
                AlwaysSuccess,
                AlwaysFailure,
            }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
