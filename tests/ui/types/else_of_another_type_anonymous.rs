include!("../robot.rs");

pub enum Fault {
    Stuck,
}

fn main() {
    let tree = bt! {
        for Robot {
            OnError(|_, _: Fault| ()) { Condition(|r| r.ready, else = 5_u8) }
        }
    };
    exercise(tree);
}
