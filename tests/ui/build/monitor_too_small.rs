include!("../robot.rs");

fn main() {
    println!("{}", bt_core::observe::Monitor::<1>::new(&Open::new()));
}
