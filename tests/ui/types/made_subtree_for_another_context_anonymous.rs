include!("../robot.rs");

fn main() {
    let tree = bt! { for Robot { SubTree(|_| Open::new()) } };
    exercise(tree);
}
