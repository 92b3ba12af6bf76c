include!("../robot.rs");

fn main() {
    let speed = 3;
    let tree = bt! {
        for Robot {
            Switch(|r| r.mode) {
                Some(speed) if speed > 5 => Action(|r| r.speed = speed),
                _ => Action(|r| r.speed = speed),
            }
        }
    };
    exercise(tree);
}
