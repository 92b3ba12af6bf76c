include!("../robot.rs");

bt! {
    tree Subject for impl Default {
        Sleep(1s)
    }
}

fn main() {
    let _ = Subject::new().tick(&mut Robot::default());
}
