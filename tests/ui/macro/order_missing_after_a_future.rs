include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            // The error marks two places.
            ReactiveSequence {
                Async(|_| core::future::ready(true)),
                Scope(exit = |r| r.speed = 0) { AlwaysRunning },
            }
        }
    };
    exercise(tree);
}
