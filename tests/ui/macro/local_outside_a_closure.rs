include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Let(speed: u8 = |r| r.speed) { Action(Drive(speed)) }
    }
}

fn main() {
    exercise(Subject::new());
}
