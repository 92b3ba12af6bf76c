include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Probe(|_| Status::Success)
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
