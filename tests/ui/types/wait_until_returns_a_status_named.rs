include!("../robot.rs");

bt! {
    tree Subject for Robot {
        WaitUntil(|_| Status::Running)
    }
}

fn main() {
    exercise(Subject::new());
}
