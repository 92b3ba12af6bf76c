include!("../robot.rs");

fn inner() -> Box<dyn Tree<Robot>> {
    Box::new(bt! { for Robot { AlwaysSuccess } })
}

fn main() {
    let tree = bt! { for Robot { SubTree(inner()) } };
    exercise(tree);
}
