include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            Retry(3, pause = 1s, jitter = |r| r.speed) { Action(Drive(1)) }
        }
    };
    exercise(tree);
}
