include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Retry(3, pause = 2..60s) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
