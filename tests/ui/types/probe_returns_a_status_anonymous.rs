include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Probe(|_| Status::Success)
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
