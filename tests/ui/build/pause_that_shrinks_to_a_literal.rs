include!("../robot.rs");

const HIGH: Duration = Duration::from_secs(60);

fn main() {
    exercise(bt! { for Robot { Retry(3, pause = HIGH..2s) { Action(Drive(1)) } } });
}
