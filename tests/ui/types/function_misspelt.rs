include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(exercies)
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
