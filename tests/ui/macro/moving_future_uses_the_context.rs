include!("../robot.rs");

fn main() {
    let tree = bt! { for Robot { Async(|r| async move { r.mode.is_some() }) } };
    exercise(Box::pin(tree));
}
