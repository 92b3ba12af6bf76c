include!("../robot.rs");

fn close(hand: &mut Hand) {
    hand.open = false;
}

bt! {
    tree Subject for Robot {
        Inverter { Action(close) }
    }
}

fn main() {
    let mut tree = Subject::new();
    tree.halt(&mut Robot::default());
    exercise(tree);
}
