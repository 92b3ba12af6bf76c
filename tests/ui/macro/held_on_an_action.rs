include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Drive(1), held = 20ms)
    }
}

fn main() {
    exercise(Subject::new());
}
