include!("../robot.rs");

impl Robot {
    async fn send(&mut self) {}
}

fn main() {
    let tree = bt! { for Robot { Async(|r| r.send()) } };
    exercise(Box::pin(tree));
}
