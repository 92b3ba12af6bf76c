include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Retry(0) { Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
