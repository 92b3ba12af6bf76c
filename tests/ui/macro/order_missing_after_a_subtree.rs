include!("../robot.rs");

bt! {
    tree Subject for Robot {
        // The error marks two places.
        ReactiveFallback {
            SubTree(Open::new(), context = |r| &mut r.hand),
            Finally { AlwaysRunning, Sleep(1s) },
        }
    }
}

fn main() {
    exercise(Subject::new());
}
