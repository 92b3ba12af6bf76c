include!("../robot.rs");

bt! {
    for Robot { Action(Drive(1)) }
}

fn main() {}
