include!("../robot.rs");

bt! {
    tree Subject for Robot {
        PollFn(|r, _| r.speed)
    }
}

fn main() {
    exercise(Subject::new());
}
