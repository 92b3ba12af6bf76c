include!("../robot.rs");

bt! {
    tree Subject for impl Clock {
        Sleep(1s)
    }
}

fn main() {
    let _ = Subject::new().tick(&mut Hand::default());
}
