include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(|r, task| r.ready)
    }
}

fn main() {
    exercise(Subject::new());
}
