include!("../robot.rs");

bt! {
    tree Subject(work: impl Action<Robot>) for Robot {
        Action(work)
    }
}

fn main() {
    let mut tree = Subject::new(Drive(1));
    tree.halt(&mut Robot::default());
    exercise(tree);
}
