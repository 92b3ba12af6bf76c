include!("../robot.rs");

bt! {
    tree Subject for Robot {
        IfThenElse {
            Condition(|r| r.ready),
            #[cfg(any())]
            Action(Drive(1)),
            Action(Drive(0)),
        }
    }
}

fn main() {
    exercise(Subject::new());
}
