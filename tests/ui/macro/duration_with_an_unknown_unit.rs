include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Delay(2sec) { Action(Drive(1)) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
