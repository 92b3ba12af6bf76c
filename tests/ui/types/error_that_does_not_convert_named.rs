include!("../robot.rs");

pub enum Fault {
    Stuck,
}

bt! {
    tree Subject for Robot {
        OnError(|_, _: Fault| ()) { Action(|_| "1".parse::<u8>().map(drop)) }
    }
}

fn main() {
    exercise(Subject::new());
}
