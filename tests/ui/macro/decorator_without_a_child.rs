include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Retry(3) {}
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
