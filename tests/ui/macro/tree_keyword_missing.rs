include!("../robot.rs");

bt! { pub Subject for Robot { Condition(|r| r.ready) } }

fn main() {
    exercise(Subject::new());
}
