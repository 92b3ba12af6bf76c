include!("../robot.rs");

bt! {
    #[derive(Clone, PartialEq, Eq, Hash)]
    tree Subject for Robot {
        SubTree(Open::new(), context = |r| &mut r.hand)
    }
}

fn main() {
    exercise(Subject::new());
}
