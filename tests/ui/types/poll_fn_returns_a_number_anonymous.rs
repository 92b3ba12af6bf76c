include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            PollFn(|r, _| r.speed)
        }
    };
    exercise(tree);
}
