include!("../robot.rs");

bt! {
    tree Subject for Robot else impl Copy {
        Action(Drive(1))
    }
}

fn main() {
    exercise(Subject::new());
}
