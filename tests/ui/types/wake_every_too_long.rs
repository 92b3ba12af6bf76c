include!("../robot.rs");

bt! {
    tree Subject for Robot {
        WakeEvery(2h) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
