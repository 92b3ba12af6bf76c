include!("../robot.rs");

pub const CALM: bool = false;

bt! {
    tree Subject for Robot {
        Action(Drive(1), preempts = CALM)
    }
}

fn main() {
    exercise(Subject::new());
}
