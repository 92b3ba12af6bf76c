include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Sleep(0ms)
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
