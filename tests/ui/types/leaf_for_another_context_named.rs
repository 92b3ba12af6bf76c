include!("../robot.rs");

bt! {
    tree Subject for Hand {
        Sequence { Condition(|h| h.open), Retry(2) { Action(Drive(1)) } }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Hand::default());
    exercise(tree);
}
