include!("../robot.rs");

fn main() {
    let mut tree = bt! {
        for Robot {
            SubTree(Open::new(), contxt = |r| &mut r.hand)
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
