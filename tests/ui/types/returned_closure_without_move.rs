include!("../robot.rs");

fn cruise(speed: u8) -> impl Tree<Robot> {
    bt! { for Robot { Action(|r| r.speed = speed) } }
}

fn main() {
    let _ = cruise(1).tick(&mut Robot::default());
}
