include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Action(Drive(1), on_halted = |r| u8::try_from(r.speed).map(drop).map_err(|_| "jammed"))
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
