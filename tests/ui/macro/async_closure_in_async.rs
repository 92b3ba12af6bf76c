include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Async(async |r| r.ready)
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
