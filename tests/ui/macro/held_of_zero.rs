include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Condition(|r| r.ready, held = 0ms)
    }
}

fn main() {
    exercise(Subject::new());
}
