include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            SubTree(Open::new(), context = |r| &mut r.speed)
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
