include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Hand {
            Sequence { Condition(|h| h.open), Retry(2) { Action(Drive(1)) } }
        }
    };
    tree.halt(&mut Hand::default());
    exercise(tree);
}
