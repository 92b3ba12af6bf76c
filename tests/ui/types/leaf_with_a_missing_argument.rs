include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Action(Drive())
    }
}

fn main() {
    exercise(Subject::new());
}
