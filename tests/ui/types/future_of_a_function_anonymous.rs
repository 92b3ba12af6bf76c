include!("../robot.rs");

async fn send(_: &mut Robot) {}

fn main() {
    let tree = bt! { for Robot { Async(send) } };
    exercise(Box::pin(tree));
}
