include!("../robot.rs");

bt! {
    tree Subject for Robot {
        OnError(|r, code: u8| r.speed = code) { Action(|r| r.speed) }
    }
}

fn main() {
    exercise(Subject::new());
}
