include!("../robot.rs");

#[derive(Default)]
struct Cell {
    robot: Robot,
}

bt! { tree Grip for Hand else u8 { Action(|_| Err::<(), u8>(1)) } }
bt! {
    tree Work for Robot else u8 {
        SubTree(Grip::new(), view = |robot| Hand { open: robot.hand.open })
    }
}
bt! {
    tree Subject for Cell {
        OnError(|_, _: u8| ()) { SubTree(Work::new(), context = |cell| &mut cell.robot) }
    }
}

fn main() {
    exercise(Subject::new());
}
