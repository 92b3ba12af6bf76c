include!("../robot.rs");

fn main() {
    let tree = bt! {
        for impl Clock {
            AlwaysSuccess
        }
    };
    let _ = tree;
}
