include!("../robot.rs");

bt! { tree Grip for Hand else u8 { Action(|_| Err::<(), u8>(1)) } }
bt! { tree Arm for Robot { SubTree(Grip::new(), context = |r| &mut r.hand) } }

fn main() {
    exercise(bt! { for Robot { OnError(|r, code: u8| r.speed = code) { SubTree(Arm::new()) } } });
}
