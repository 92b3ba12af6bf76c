include!("../robot.rs");

pub enum Fault {
    Stuck,
}

bt! {
    tree Subject for Robot {
        OnError(|_, fault: Fault| Err::<(), _>(fault)) { Condition(|r| r.ready, else = Fault::Stuck) }
    }
}

fn main() {
    exercise(Subject::new());
}
