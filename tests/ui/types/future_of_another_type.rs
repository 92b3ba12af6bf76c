include!("../robot.rs");

bt! {
    tree Subject for Robot {
        Async::<core::future::Ready<bool>>(|_| core::future::pending::<bool>())
    }
}

fn main() {
    exercise(Subject::new());
}
