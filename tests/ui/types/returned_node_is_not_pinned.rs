include!("../robot.rs");

fn make() -> impl Node<Robot> {
    bt! { for Robot { Async(|_| async {}) } }
}

fn main() {
    let _ = make().tick(&mut Robot::default());
}
