include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Watch(speed = |r| r.speed, speed = |r| r.ready) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
