include!("../robot.rs");

bt! {
    tree Subject for Robot {
        SubTree(Open::new(), context = |r| &mut r.hand, view = |_| Hand::default())
    }
}

fn main() {
    exercise(Subject::new());
}
