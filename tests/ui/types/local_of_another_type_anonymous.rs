include!("../robot.rs");

fn main() {
    let tree = bt! { for Robot { Let(speed: u16 = |r| r.speed) { Condition(|_| *speed > 1) } } };
    exercise(tree);
}
