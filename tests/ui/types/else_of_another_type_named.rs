include!("../robot.rs");

pub enum Fault {
    Stuck,
}

bt! {
    tree Subject for Robot {
        OnError(|_, _: Fault| ()) { Condition(|r| r.ready, else = 5_u8) }
    }
}

fn main() {
    exercise(Subject::new());
}
