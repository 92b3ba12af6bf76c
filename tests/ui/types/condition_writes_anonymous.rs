include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            Condition(|r| {
                r.speed = 0;
                r.ready
            })
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
