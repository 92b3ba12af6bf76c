include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Condition(|r| r.ready, preempts = false)
    }
}

fn main() {
    exercise(Subject::new());
}
