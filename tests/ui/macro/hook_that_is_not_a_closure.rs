include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Scope(exit = drop(1)) { Action(Drive(1)) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
