include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Scope(on_halted = |_| Err::<(), u8>(1)) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
