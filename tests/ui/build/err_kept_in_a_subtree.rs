include!("../robot.rs");

bt! { tree Grip for Hand { Action(|_| Err::<(), u8>(1)) } }
bt! { tree Arm for Robot { SubTree(Grip::new(), context = |r| &mut r.hand) } }

bt! {
    tree Subject for Robot {
        OnError(|r, code: u8| r.speed = code) { SubTree(Arm::new()) }
    }
}

fn main() {
    exercise(Subject::new());
}
