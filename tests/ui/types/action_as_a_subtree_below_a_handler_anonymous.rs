include!("../robot.rs");

fn main() {
    let tree = bt! { for Robot { OnError(|r, code: u8| r.speed = code) { SubTree(Drive(1)) } } };
    exercise(tree);
}
