include!("../robot.rs");

bt! {
    #[derive(Clone, Copy)]
    tree Subject for Robot {
        AlwaysSuccess
    }
}

fn main() {
    exercise(Subject::new());
}
