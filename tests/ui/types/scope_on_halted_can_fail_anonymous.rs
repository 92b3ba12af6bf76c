include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            Scope(on_halted = |_| Err::<(), u8>(1)) { Action(Drive(1)) }
        }
    };
    exercise(tree);
}
