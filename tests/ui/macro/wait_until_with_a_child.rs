include!("../robot.rs");

bt! {
    tree Subject for Robot {
        WaitUntil(|r| r.ready) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
