include!("../robot.rs");

bt! {
    tree Subject for Robot {
        SubTree(Open::new(), context = |r| &mut r.speed)
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
