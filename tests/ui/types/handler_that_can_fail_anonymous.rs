include!("../robot.rs");

pub enum Fault {
    Stuck,
}

fn main() {
    let tree = bt! {
        for Robot {
            OnError(|_, fault: Fault| Err::<(), _>(fault)) { Condition(|r| r.ready, else = Fault::Stuck) }
        }
    };
    exercise(tree);
}
