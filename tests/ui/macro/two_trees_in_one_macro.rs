include!("../robot.rs");

bt! {
    tree First for Robot { Condition(|r| r.ready) }
    tree Second for Robot { Action(Drive(1)) }
}

fn main() {
    exercise(First::new());
}
