include!("../robot.rs");

bt! { tree Report for Robot { Async(|_| async {}) } }

fn main() {
    let tree = bt! { for Robot { SubTree(Report::new()) } };
    exercise(tree);
}
