include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Afresh { Action(Drive(1)), Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
