include!("../robot.rs");

bt! {
    tree Subject for Robot {
        ReactiveSequence(halt_first, start_first) { Action(Drive(0)), Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
