include!("../robot.rs");

const NEEDED: usize = 3;

bt! {
    tree Subject for Robot {
        Parallel(success = NEEDED) { Condition(|r| r.ready), Action(Drive(1)) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
