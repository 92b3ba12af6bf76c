include!("../robot.rs");

fn note(_: &mut Robot) {}

fn main() {
    let tree = bt! { for Robot { OnError(note) { Action(|_| Err::<(), u8>(1)) } } };
    exercise(tree);
}
