include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Let(speed: u16 = |r| r.speed) { Condition(|_| *speed > 1) }
    }
}

fn main() {
    exercise(Subject::new());
}
