include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robto {
            Sequence { Condition(|r| r.ready), Sleep(1s), Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
