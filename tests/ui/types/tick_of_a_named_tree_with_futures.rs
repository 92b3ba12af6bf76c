include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Async(|_| async {})
    }
}

fn main() {
    let _ = Subject::new().tick(&mut Robot::default());
}
