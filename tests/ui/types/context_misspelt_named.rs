include!("../robot.rs");

bt! {
    tree Subject for Robto {
        Sequence { Condition(|r| r.ready), Sleep(1s), Action(Drive(1)) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
