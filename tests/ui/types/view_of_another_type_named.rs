include!("../robot.rs");

bt! {
    tree Subject for Robot {
        SubTree(Open::new(), view = |r| r.speed)
    }
}

fn main() {
    exercise(Subject::new());
}
