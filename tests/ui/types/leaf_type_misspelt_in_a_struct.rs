include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Driev { 0: 1 })
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
