include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Finally { Action(Drive(1)), Action(Drive(1)), Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
