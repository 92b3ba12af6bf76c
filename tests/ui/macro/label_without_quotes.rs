include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Ready: Condition(|r| r.ready)
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
