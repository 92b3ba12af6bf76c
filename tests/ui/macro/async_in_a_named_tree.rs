include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Async(|_| async {})
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
