//! An image that ticks and halts the one machine that a feature picks, kept in a `static`.

#![no_std]
#![no_main]

use core::hint::black_box;

use machines::Machine;
use semihosting as _;

macro_rules! image {
    ($condition:meta, $type:ty = $value:expr) => {
        #[cfg($condition)]
        #[cortex_m_rt::entry]
        fn main() -> ! {
            static mut MACHINE: $type = $value;
            black_box::<&mut dyn Machine>(MACHINE);
            semihosting::process::exit(0)
        }
    };
}

image!(
    feature = "charger-by-hand",
    machines::by_hand::ChargeCycle = machines::by_hand::ChargeCycle::IDLE
);
image!(
    feature = "charger-tree",
    machines::trees::ChargeCycle = machines::trees::ChargeCycle::new()
);
image!(feature = "guard-by-hand", machines::by_hand::Guard = machines::by_hand::Guard::Idle);
image!(feature = "guard-tree", machines::trees::Guard = machines::trees::Guard::new());
image!(
    not(any(
        feature = "charger-by-hand",
        feature = "charger-tree",
        feature = "guard-by-hand",
        feature = "guard-tree"
    )),
    machines::Empty = machines::Empty
);
