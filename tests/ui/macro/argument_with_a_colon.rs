include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Drive(1), on_halted: |r| r.speed = 0)
    }
}

fn main() {
    exercise(Subject::new());
}
