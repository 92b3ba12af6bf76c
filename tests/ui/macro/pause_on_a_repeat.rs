include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Repeat(3, pause = 1s) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
