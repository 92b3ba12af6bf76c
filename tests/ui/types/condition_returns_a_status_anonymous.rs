include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Inverter { Condition(|_| Status::Running) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
