include!("../robot.rs");

fn main() {
    let tree = bt! {
        for Robot {
            Async(async { true })
        }
    };
    exercise(core::pin::pin!(tree));
}
