include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Retry(3, pause = 1s, jitter = |r| r.speed) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
