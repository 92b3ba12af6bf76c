include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Drive(1), on_halted = |r| u8::try_from(r.speed).map(drop).map_err(|_| "jammed"))
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
