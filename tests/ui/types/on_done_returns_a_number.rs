include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            Async(|_| async { 1_u8 }, on_done = |_, speed| speed)
        }
    };
    exercise(core::pin::pin!(tree));
}
