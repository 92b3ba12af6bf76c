include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Sequence { Condition(|r| r.ready), Action(|r| r.speed) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
