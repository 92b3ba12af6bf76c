//! Measures the stack under QEMU.

#![no_std]

use core::arch::asm;
use core::hint::black_box;

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;
// Each provides the critical section.
#[cfg(target_arch = "arm")]
use cortex_m as _;
#[cfg(target_arch = "riscv32")]
use riscv as _;

const PAINT: u32 = 0xC5A3_3A5C;
const PAINTED_WORDS: usize = 256;

/// Paints the free stack, calls `work`, and gives the depth of the last word that changed.
///
/// # Panics
///
/// If `work` used none of the paint, or all of it.
#[inline(never)]
#[allow(unsafe_code)]
pub fn stack_bytes(work: &mut dyn FnMut()) -> usize {
    // SAFETY: the words lie in the stack's region and below its top, and no interrupt is enabled.
    // The loops must make no call, which holds in the release builds that `measure` makes.
    unsafe {
        let top: *mut u32;
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) top);

        let mut depth = 0;
        while depth < PAINTED_WORDS {
            depth += 1;
            top.wrapping_sub(depth).write_volatile(PAINT);
        }
        black_box(work)();
        while depth > 0 && top.wrapping_sub(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        assert!(0 < depth && depth < PAINTED_WORDS, "the paint was untouched, or all used");
        depth * size_of::<u32>()
    }
}
