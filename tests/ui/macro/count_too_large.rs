include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Repeat(5_000_000_000) { Action(Drive(1)) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
