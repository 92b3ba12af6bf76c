//! What makes an image a proof: no allocator, and a panic handler that cannot be linked.

#![no_std]

#[cfg(feature = "allocation")]
extern crate alloc;

mod calls;

use core::hint::black_box;

use bt_core::{Clock, Status, Tree};
pub use calls::{make_every_call, run_scheduled};
#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
use every_node::Machine;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;

/// In a baseline this never returns, which leaves all that follows out of the image.
#[inline]
pub fn idle_if_baseline() {
    if cfg!(feature = "baseline") {
        loop {
            black_box(());
        }
    }
}

/// The calls whose flash a footprint measures.
#[inline]
pub fn tick_or_halt<C: Clock>(tree: &mut impl Tree<C>, context: &mut C, halt: bool) {
    if halt {
        tree.halt(context);
    } else if cfg!(feature = "scheduled") {
        _ = black_box(tree.tick_scheduled(context));
    } else {
        _ = black_box(tree.tick(context));
    }
}

/// A leaf with whatever fault the features ask for.
pub fn planted(machine: &mut Machine) -> Status {
    #[cfg(feature = "allocation")]
    black_box(alloc::boxed::Box::new(machine.noise.number()));
    #[cfg(feature = "panic")]
    black_box([1, 2, 3][machine.noise.number() as usize]);
    every_node::work(machine)
}

#[cfg(not(feature = "panic-sites"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // SAFETY: nothing defines this function, so no image that could call it exists.
    #[allow(unsafe_code)]
    unsafe extern "C" {
        safe fn this_image_can_panic() -> !;
    }
    this_image_can_panic()
}

#[cfg(feature = "panic-sites")]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        black_box(info);
    }
}
