include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Async(|r| r.ready)
    }
}

fn main() {
    exercise(Box::pin(Subject::new().with_futures()));
}
