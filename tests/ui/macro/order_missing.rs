include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            // The error marks two places.
            ReactiveFallback {
                Sequence { Condition(|r| r.ready), Action(|r| r.speed = 10) },
                Action(|r| r.speed = 40, on_halted = |r| r.speed = 0),
            }
        }
    };
    exercise(tree);
}
