include!("../robot.rs");

bt! {
    tree Subject for Robot {
        SubTree(|_| Default::default(), context = |r| &mut r.hand)
    }
}

fn main() {
    exercise(Subject::new());
}
