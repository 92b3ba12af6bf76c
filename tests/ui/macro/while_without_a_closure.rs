include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            Repeat(while = true) { Action(Drive(1)) }
        }
    };
    exercise(tree);
}
