include!("../robot.rs");

bt! {
    tree Subject(mut speed: u8) for Robot {
        Action(Drive(speed))
    }
}

fn main() {
    let mut tree = Subject::new(1);
    tree.halt(&mut Robot::default());
    exercise(tree);
}
