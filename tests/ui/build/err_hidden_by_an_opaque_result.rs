include!("../robot.rs");

fn open(_: &mut Robot) -> impl IntoStatus + use<> {
    core::task::Poll::Ready(Err::<(), u8>(1))
}

bt! {
    tree Subject for Robot {
        OnError(|r, code: u8| r.speed = code) { Action(open) }
    }
}

fn main() {
    exercise(Subject::new());
}
