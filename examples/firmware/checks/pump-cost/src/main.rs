//! With no feature, this image has only the pump's context. It is never run.

#![no_std]
#![no_main]

use core::hint::black_box;

use infusion_pump::{Latches, Order, Pump};

static ORDER: Order = Order { primed: 0, steps: &[], limit: 0, bolus: 0, end: 0 };

#[cortex_m_rt::entry]
fn main() -> ! {
    let pump = &mut Pump::new(&ORDER, Latches::default(), 0);
    #[cfg(feature = "tree")]
    let tree = &mut infusion_pump::Firmware::new();
    loop {
        black_box(&mut *pump);
        #[cfg(feature = "tree")]
        let _ = black_box(bt_core::Tree::tick_scheduled(black_box(&mut *tree), pump));
        #[cfg(feature = "snapshots")]
        save_and_restore(black_box(tree), pump);
    }
}

#[cfg(feature = "snapshots")]
fn save_and_restore(tree: &mut infusion_pump::Firmware, pump: &mut Pump) {
    let mut bytes = core::array::from_fn::<u8, 64, _>(|_| black_box(0));
    if let Some(snapshot) = tree.snapshot(pump) {
        black_box(postcard::to_slice(&snapshot, &mut bytes).is_ok());
    }
    if let Ok(snapshot) = postcard::from_bytes(black_box(&bytes)) {
        black_box(tree.restore(&snapshot, black_box(core::time::Duration::ZERO)).is_ok());
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
