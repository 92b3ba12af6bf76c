include!("../robot.rs");

fn main() {
    let mut tree = bt! { Inverter { Condition(|r| r.ready) } };
    tree.halt(&mut Robot::default());
}
