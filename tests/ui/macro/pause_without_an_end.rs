include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Retry(3, pause = 2s..) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
