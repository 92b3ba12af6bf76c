include!("../robot.rs");

bt! {
    tree Subject for Robot {
        SubTree(Open, context = |r| &mut r.hand)
    }
}

fn main() {
    exercise(Subject::new());
}
