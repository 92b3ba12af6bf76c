include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Suspend(while = |r| r.ready) { Action(Drive(1)), AlwaysRunning, AlwaysSuccess }
    }
}

fn main() {
    exercise(Subject::new());
}
