include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            OnError(|fault: u8| drop(fault)) { Action(Drive(1)) }
        }
    };
    exercise(tree);
}
