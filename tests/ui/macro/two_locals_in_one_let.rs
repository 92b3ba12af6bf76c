include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Let(ready: bool = |r| r.ready, speed: u8 = |r| r.speed) { Action(|r| r.speed = *speed) }
    }
}

fn main() {
    exercise(Subject::new());
}
