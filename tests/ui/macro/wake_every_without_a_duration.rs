include!("../robot.rs");

bt! {
    tree Subject for Robot {
        WakeEvery { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
