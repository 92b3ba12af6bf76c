include!("../robot.rs");

const LIMIT: u32 = 20;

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
