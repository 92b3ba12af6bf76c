include!("../robot.rs");

const LIMIT: Duration = Duration::from_secs(2_148);

fn main() {
    let mut tree = bt! {
        for Robot {
            Timeout(LIMIT) { Action(Drive(1)) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
