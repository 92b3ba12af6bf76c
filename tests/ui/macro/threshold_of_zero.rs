include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Parallel(success = 0) { Condition(|r| r.ready), Action(Drive(1)) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
