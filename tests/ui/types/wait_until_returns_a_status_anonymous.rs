include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            WaitUntil(|_| Status::Running)
        }
    };
    exercise(tree);
}
