include!("../robot.rs");

bt! {
    tree Subject(inner: Box<dyn Tree<Robot>>) for Robot {
        SubTree(inner)
    }
}

fn main() {
    exercise(Subject::new(Box::new(bt! { for Robot { AlwaysSuccess } })));
}
