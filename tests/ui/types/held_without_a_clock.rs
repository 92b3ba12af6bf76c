include!("../robot.rs");

bt! {
    tree Subject for Hand {
        Condition(|hand| hand.open, held = 20ms)
    }
}

fn main() {
    exercise(Subject::new());
}
