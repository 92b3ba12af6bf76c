include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            // Nothing.
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
