include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            SubTree(Open::new(), view = |r| r.speed)
        }
    };
    exercise(tree);
}
