include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Switch(|r| r.mode) { Some(0) => Condition(|r| r.ready), None => Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
