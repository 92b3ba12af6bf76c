include!("../robot.rs");

bt! {
    tree Subject for Robot {
        TryCatch {
            Condition(|r| r.ready),
            Action(Drive(1)),
            #[cfg(all())]
            Action(Drive(0)),
        }
    }
}

fn main() {
    exercise(Subject::new());
}
