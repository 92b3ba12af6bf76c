include!("../robot.rs");

impl Robot {
    async fn send(&mut self) {}
}

bt! {
    tree Subject for Robot {
        Async(|r| r.send())
    }
}

fn main() {
    exercise(Box::pin(Subject::new().with_futures()));
}
