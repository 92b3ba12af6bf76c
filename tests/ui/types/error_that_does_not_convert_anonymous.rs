include!("../robot.rs");

pub enum Fault {
    Stuck,
}

fn main() {
    let tree = bt! {
        for Robot {
            OnError(|_, _: Fault| ()) { Action(|_| "1".parse::<u8>().map(drop)) }
        }
    };
    exercise(tree);
}
