include!("../robot.rs");

bt! { tree Grip for Hand else u16 { Action(|_| Err::<(), u16>(1)) } }

fn main() {
    let tree = bt! { for Robot { OnError(|r, code: u8| r.speed = code) { SubTree(Grip::new(), context = |r| &mut r.hand) } } };
    exercise(tree);
}
