include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Sleep(20 ms)
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
