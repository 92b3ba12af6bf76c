include!("../robot.rs");

fn main() {
    let mut tree = bt! { for Robot { Async(|_| async {}) } };
    let _ = tree.tick(&mut Robot::default());
}
