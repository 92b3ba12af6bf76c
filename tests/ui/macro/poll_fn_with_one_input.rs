include!("../robot.rs");

bt! {
    tree Subject for Robot {
        PollFn(|r| r.ready)
    }
}

fn main() {
    exercise(Subject::new());
}
