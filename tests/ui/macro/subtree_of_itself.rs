include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Sequence { Action(Drive(1)), SubTree(Subject::new()) }
    }
}

fn main() {
    exercise(Subject::new());
}
