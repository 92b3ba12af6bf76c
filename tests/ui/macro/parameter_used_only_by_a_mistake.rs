include!("../robot.rs");

bt! {
    tree Subject(speed: u8) for Robot {
        Acton(|r| r.speed = speed)
    }
}

fn main() {
    let mut tree = Subject::new(1);
    tree.halt(&mut Robot::default());
    exercise(tree);
}
