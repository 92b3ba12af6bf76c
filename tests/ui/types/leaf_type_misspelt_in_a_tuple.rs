include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Driev(1)) // both a type and a function
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
