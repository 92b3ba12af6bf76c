include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Sequence { Condition(|r| r.ready), SubTree(Open::new()) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
