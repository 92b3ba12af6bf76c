include!("../robot.rs");

fn grip() -> impl Tree<Robot> {
    bt! { for Robot else u8 { Action(|_| Err::<(), u8>(1)) } }
}

fn main() {
    let mut tree = bt! { for Robot { OnError(|r, code: u8| r.speed = code) { SubTree(grip()) } } };
    let _ = tree.tick(&mut Robot::default());
}
