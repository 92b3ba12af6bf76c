include!("../robot.rs");

bt! {
    tree Subject for Robot {
        // The error marks two places.
        WhileDoElse {
            Action(|r| r.ready),
            Action(|r| r.speed = 40, on_halted = |r| r.speed = 0),
        }
    }
}

fn main() {
    exercise(Subject::new());
}
