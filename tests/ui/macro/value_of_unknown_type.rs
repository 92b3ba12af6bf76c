include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Some(Drive(1)).unwrap())
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
