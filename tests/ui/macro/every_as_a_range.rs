include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Repeat(forever, every = 1s..2s) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
