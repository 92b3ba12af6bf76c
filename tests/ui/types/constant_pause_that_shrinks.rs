include!("../robot.rs");

const HIGH: Duration = Duration::from_secs(60);
const LOW: Duration = Duration::from_secs(2);

bt! {
    tree Subject for Robot {
        Retry(3, pause = HIGH..LOW) { Action(Drive(1)) }
    }
}

fn main() {
    exercise(Subject::new());
}
