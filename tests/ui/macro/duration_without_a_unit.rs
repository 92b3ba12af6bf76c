include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Timeout(500) { Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
