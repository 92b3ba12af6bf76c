include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Retry(3, jitter = |_| 4) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
