include!("../robot.rs");

fn subject<R: IntoStatus>(step: impl Fn(&mut Robot) -> R) -> impl Tree<Robot> {
    bt! { for Robot { OnError(|r, code: u8| r.speed = code) { Action(move |r| step(r)) } } }
}

fn main() {
    let _ = subject(|_| Err::<(), u8>(1)).tick(&mut Robot::default());
}
