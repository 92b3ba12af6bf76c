include!("../robot.rs");

bt! {
    tree Subject for Robot {
        OnError(|r, code: u8| r.speed = code) { Async(|_| async { Err::<(), u16>(1) }) }
    }
}

fn main() {
    exercise(Box::pin(Subject::new().with_futures()));
}
