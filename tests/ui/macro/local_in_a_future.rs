include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Let(speed: u8 = |r| r.speed) { Async(|_| async move { *speed > 1 }) }
    }
}

fn main() {
    exercise(Subject::new());
}
