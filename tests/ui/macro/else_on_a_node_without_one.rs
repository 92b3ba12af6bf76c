include!("../robot.rs");

pub enum Fault {
    Stuck,
}

bt! {
    tree Subject for Robot {
        OnError(|_, _: Fault| ()) { Sleep(1s, else = Fault::Stuck) }
    }
}

fn main() {
    exercise(Subject::new());
}
