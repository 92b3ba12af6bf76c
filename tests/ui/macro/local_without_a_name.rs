include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Let(|r| r.speed) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
