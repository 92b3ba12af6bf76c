//! What makes an image a proof: no allocator, and a panic handler that cannot be linked.

#![no_std]

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;

// SAFETY: nothing defines this function, so no image that could call it exists.
#[allow(unsafe_code)]
unsafe extern "C" {
    safe fn this_image_can_panic() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    this_image_can_panic()
}
