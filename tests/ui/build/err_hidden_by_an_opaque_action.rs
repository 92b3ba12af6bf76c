include!("../robot.rs");

fn open() -> impl Action<Robot> {
    |_: &mut Robot| Err::<(), u8>(1)
}

fn main() {
    exercise(bt! { for Robot { OnError(|r, code: u8| r.speed = code) { Action(open()) } } });
}
