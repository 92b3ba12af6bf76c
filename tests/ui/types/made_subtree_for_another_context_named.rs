include!("../robot.rs");

bt! {
    tree Subject for Robot {
        SubTree(|_| Open::new())
    }
}

fn main() {
    exercise(Subject::new());
}
