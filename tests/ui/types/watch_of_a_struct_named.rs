include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Watch(hand = |r| &r.hand) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
