include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Let(speed: u8) { Action(|r| r.speed = *speed) }
    }
}

fn main() {
    exercise(Subject::new());
}
