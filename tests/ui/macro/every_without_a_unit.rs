include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Repeat(forever, every = 100) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
