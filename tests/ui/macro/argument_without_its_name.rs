include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(|r| r.speed = 1, |r| r.speed = 0)
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
