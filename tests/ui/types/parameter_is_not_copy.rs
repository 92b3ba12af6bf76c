include!("../robot.rs");

bt! {
    tree Subject(name: String) for Robot {
        Sequence { Condition(|_| name.is_empty()), Action(|_| name.len() > 3) }
    }
}

fn main() {
    let mut tree = Subject::new(String::new());
    tree.halt(&mut Robot::default());
    exercise(tree);
}
