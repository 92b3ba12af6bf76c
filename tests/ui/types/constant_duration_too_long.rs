include!("../robot.rs");

const LIMIT: Duration = Duration::from_secs(2_148);

bt! {
    tree Subject for Robot {
        Timeout(LIMIT) { Action(Drive(1)) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
