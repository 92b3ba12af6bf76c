include!("../robot.rs");

bt! {
    tree Subject for Robot {
        OnError(|r, code: u8| r.speed = code) { SubTree(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
