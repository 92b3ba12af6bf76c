include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Let(speed = |r| r.speed) { Action(|r| r.speed = *speed) }
    }
}

fn main() {
    exercise(Subject::new());
}
