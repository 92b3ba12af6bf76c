include!("../robot.rs");

bt! {
    tree Subject for Robot {
        // The error marks two places.
        ReactiveSequence {
            Action(|r| r.ready = true),
            Action(Drive(1)),
        }
    }
}

fn main() {
    exercise(Subject::new());
}
