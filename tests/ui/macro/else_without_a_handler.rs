include!("../robot.rs");

pub enum Fault {
    Stuck,
}

bt! {
    tree Subject for Robot {
        Condition(|r| r.ready, else = Fault::Stuck)
    }
}

fn main() {
    exercise(Subject::new());
}
