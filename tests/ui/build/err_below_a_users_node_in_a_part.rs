include!("../robot.rs");

#[derive(Default)]
struct Cell {
    robot: Robot,
}

bt! {
    tree Work for Robot else u8 {
        Control(Vote) { Action(|_| Err::<(), u8>(1)), AlwaysSuccess, AlwaysSuccess }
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
