include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Repeat(every = 1s) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
