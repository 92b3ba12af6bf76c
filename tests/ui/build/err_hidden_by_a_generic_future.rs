include!("../robot.rs");

fn subject<F: Future<Output: IntoStatus>>(make: fn() -> F) -> impl Node<Robot> {
    bt! { for Robot { OnError(|r, code: u8| r.speed = code) { Async(move |_| make()) } } }
}

fn main() {
    let mut tree = core::pin::pin!(subject(|| async { Err::<(), u8>(1) }));
    let _ = tree.tick(&mut Robot::default());
}
