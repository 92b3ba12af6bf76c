include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            Let(speed: u8 = 3) { Action(|r| r.speed = *speed) }
        }
    };
    exercise(tree);
}
