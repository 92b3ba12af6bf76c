include!("../robot.rs");

async fn send(_: &mut Robot) {}

bt! {
    tree Subject for Robot {
        Async(send)
    }
}

fn main() {
    exercise(Box::pin(Subject::new().with_futures()));
}
