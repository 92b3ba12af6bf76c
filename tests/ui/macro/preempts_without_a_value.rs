include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Drive(1), preempts)
    }
}

fn main() {
    exercise(Subject::new());
}
