include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Timeout(36min) { Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
