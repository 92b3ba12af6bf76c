include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Sequence { Condition(|r| r.ready), SubTree(Open::new()) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
