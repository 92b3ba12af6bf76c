include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Fallback { true => Condition(|r| r.ready), false => Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
