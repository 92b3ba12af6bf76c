include!("../robot.rs");

fn note(_: &mut Robot) {}

bt! {
    tree Subject for Robot {
        OnError(note) { Action(|_| Err::<(), u8>(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
