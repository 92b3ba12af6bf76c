//! What makes an image a proof: no allocator, and a panic handler that cannot be linked.

#![no_std]

use core::hint::black_box;

use bt_core::{Clock, Tree};
#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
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

/// Polls and cancels a runner any number of times, also after its end, and then drops it.
///
/// A macro, because the bounds of `Runner` cannot be named outside bt-core.
#[macro_export]
macro_rules! drive {
    ($runner:expr, $task:expr) => {{
        use core::hint::black_box;
        let mut runner = core::pin::pin!($runner);
        while black_box(true) {
            _ = black_box(black_box(runner.as_mut()).poll($task));
            black_box(runner.as_mut().context());
            if black_box(true) {
                runner.as_mut().cancel();
            }
        }
    }};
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
