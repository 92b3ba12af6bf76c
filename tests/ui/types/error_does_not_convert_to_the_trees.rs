include!("../robot.rs");

bt! {
    tree Subject for Robot else u8 {
        Action(|_| Err::<(), u16>(1))
    }
}

fn main() {
    exercise(Subject::new());
}
