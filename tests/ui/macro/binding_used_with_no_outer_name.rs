include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Switch(|r| r.mode) {
            Some(speed) => Action(Drive(speed)),
            None => AlwaysFailure,
        }
    }
}

fn main() {
    exercise(Subject::new());
}
