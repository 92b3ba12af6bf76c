include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Retry(3, while = |r| r.ready) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
