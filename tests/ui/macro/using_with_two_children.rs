include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Using { Action(Drive(1)), Action(Drive(0)) }
    }
}

fn main() {
    exercise(Subject::new());
}
