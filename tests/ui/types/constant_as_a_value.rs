include!("../robot.rs");

pub const CRUISE: Drive = Drive(1);

bt! {
    tree Subject for Robot {
        Action(CRUISE)
    }
}

fn main() {
    exercise(Subject::new());
}
