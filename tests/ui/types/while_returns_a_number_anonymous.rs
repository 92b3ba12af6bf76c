include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            Repeat(while = |r| r.speed) { Action(Drive(1)) }
        }
    };
    exercise(tree);
}
