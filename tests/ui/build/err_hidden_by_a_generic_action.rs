include!("../robot.rs");

bt! {
    tree Subject<A: Action<Robot>>(action: A) for Robot {
        OnError(|r, code: u8| r.speed = code) { Action(action) }
    }
}

fn main() {
    exercise(Subject::new(|_: &mut Robot| Err::<(), u8>(1)));
}
