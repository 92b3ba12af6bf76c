include!("../robot.rs");

fn main() {
    let tree = bt! { for Robot { Async(|r| r.ready) } };
    exercise(Box::pin(tree));
}
