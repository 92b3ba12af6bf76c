include!("../robot.rs");

bt! {
    tree Subject for Robot {
        OnError(|r, code| r.speed = code) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
