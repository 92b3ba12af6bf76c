include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Inverter { Condition(|_| Status::Running) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
