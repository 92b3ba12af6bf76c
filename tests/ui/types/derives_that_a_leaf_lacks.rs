include!("../robot.rs");

bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    tree Subject for Robot {
        Sequence { Condition(|r| r.ready), Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
