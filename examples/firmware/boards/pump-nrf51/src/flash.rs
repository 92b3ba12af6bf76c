//! The nRF51's own flash, which its HAL has no driver for.

#![allow(unsafe_code, reason = "flash is read and written by address")]

use core::ops::Range;

use cortex_m::peripheral::SCB;
use embedded_storage_async::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use nrf51_pac::{NVMC, nvmc};

pub const PAGE: u32 = 1_024;
/// The last pages, far above the program.
pub const FREE: Range<u32> = 248 * PAGE..256 * PAGE;

#[derive(Default)]
pub struct Flash {
    /// For the test: the chip is reset in place of the write after so many words.
    pub words_before_reset: Option<u32>,
}

fn check(start: u32, length: usize, step: u32) -> Result<(), NorFlashErrorKind> {
    let length = u32::try_from(length).map_err(|_| NorFlashErrorKind::OutOfBounds)?;
    if !FREE.contains(&start) || length > FREE.end - start {
        return Err(NorFlashErrorKind::OutOfBounds);
    }
    if (start | length).is_multiple_of(step) { Ok(()) } else { Err(NorFlashErrorKind::NotAligned) }
}

fn controller() -> &'static nvmc::RegisterBlock {
    // SAFETY: nothing else uses it.
    unsafe { &*NVMC::ptr() }
}

fn finish() {
    while controller().ready.read().ready().is_busy() {}
    controller().config.write(|mode| mode.wen().ren());
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    async fn read(&mut self, start: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check(start, bytes.len(), 1)?;
        for (address, byte) in (start..).zip(bytes) {
            // SAFETY: the address is in the free pages.
            *byte = unsafe { (address as *const u8).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        FREE.end as usize
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = PAGE as usize;

    async fn erase(&mut self, start: u32, end: u32) -> Result<(), Self::Error> {
        check(start, end.wrapping_sub(start) as usize, PAGE)?;
        for page in (start..end).step_by(Self::ERASE_SIZE) {
            controller().config.write(|mode| mode.wen().een());
            // SAFETY: it is one of the free pages.
            controller().erasepage().write(|address| unsafe { address.bits(page) });
            finish();
        }
        Ok(())
    }

    async fn write(&mut self, start: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check(start, bytes.len(), 4)?;
        for (address, &word) in (start..).step_by(4).zip(bytes.as_chunks().0) {
            if let Some(words) = &mut self.words_before_reset {
                *words = words.checked_sub(1).unwrap_or_else(|| SCB::sys_reset());
            }
            controller().config.write(|mode| mode.wen().wen());
            // SAFETY: the address is aligned, and in the free pages.
            unsafe { (address as *mut u32).write_volatile(u32::from_le_bytes(word)) };
            finish();
        }
        Ok(())
    }
}
