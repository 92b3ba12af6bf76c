include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Async(|_| async {})
    }
}

fn main() {
    exercise(Subject::new());
}
