include!("../robot.rs");

fn close(hand: &mut Hand) {
    hand.open = false;
}

fn main() {
    let mut tree = bt! {
        for Robot {
            Inverter { Action(close) }
        }
    };
    tree.halt(&mut Robot::default());
    exercise(tree);
}
