include!("../robot.rs");

bt! {
    #[derive(Clone)]
    tree Subject for Robot {
        Action(Drive(1))
    }
}

fn main() {
    exercise(Subject::new());
}
