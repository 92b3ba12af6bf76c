include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Suspend { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
