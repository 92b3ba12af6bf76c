include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Decorator(Drive(1)) { Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
