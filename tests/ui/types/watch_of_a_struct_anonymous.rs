include!("../robot.rs");

fn main() {
    let tree = bt! { for Robot { Watch(hand = |r| &r.hand) { Action(Drive(1)) } } };
    exercise(tree);
}
