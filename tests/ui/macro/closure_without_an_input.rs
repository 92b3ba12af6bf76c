include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            Condition(|| true)
        }
    };
    exercise(tree);
}
