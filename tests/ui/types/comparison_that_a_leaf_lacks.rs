include!("../robot.rs");

bt! {
    #[derive(PartialEq)]
    tree Subject for Robot {
        Action(Drive(1))
    }
}

fn main() {
    exercise(Subject::new());
}
