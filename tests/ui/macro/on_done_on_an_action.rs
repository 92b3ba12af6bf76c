include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Drive(1), on_done = |r, speed| r.speed = speed)
    }
}

fn main() {
    exercise(Subject::new());
}
