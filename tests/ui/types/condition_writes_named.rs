include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Condition(|r| {
            r.speed = 0;
            r.ready
        })
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
