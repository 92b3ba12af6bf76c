include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Suspend(while = |r| r.ready) {
            Finally { Sequence { Action(Drive(1)), Sleep(1s) }, Action(Drive(0)) },
        }
    }
}

fn main() {
    exercise(Subject::new());
}
