include!("../robot.rs");

bt! { tree Report for Robot { Async(|_| async {}) } }

bt! {
    tree Subject for Robot {
        SubTree(Report::new())
    }
}

fn main() {
    let _ = Subject::new().tick_scheduled(&mut Robot::default());
}
