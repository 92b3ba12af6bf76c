include!("../robot.rs");

bt! { tree Subject<C: Clock> for C { Sleep(1h) } }

fn main() {
    exercise(Subject::<Robot>::new());
}
