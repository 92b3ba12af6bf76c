include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            Async(|_| async { 1 }, on_done = |output| output > 0)
        }
    };
    exercise(core::pin::pin!(tree));
}
