include!("../robot.rs");

fn main() {
    let _ = Open::new().tick_scheduled(&mut Hand::default());
}
