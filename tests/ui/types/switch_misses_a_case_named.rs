include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Switch(|r| r.mode) { Some(0) => Condition(|r| r.ready), None => Action(Drive(1)) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
