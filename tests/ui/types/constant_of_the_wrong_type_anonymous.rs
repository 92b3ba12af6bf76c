include!("../robot.rs");

const LIMIT: u32 = 20;

fn main() {
    let tree = bt! { for Robot { Sleep(LIMIT) } };
    exercise(tree);
}
