include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Drive(1, 2))
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
