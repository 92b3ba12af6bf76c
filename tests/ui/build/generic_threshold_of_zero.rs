include!("../robot.rs");

bt! {
    tree Subject<const N: usize> for Robot {
        Parallel(success = N) { Condition(|r| r.ready), Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::<0>::new());
}
