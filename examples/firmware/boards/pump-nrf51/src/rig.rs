//! The world outside the chip, which a reset does not change. The emulator has no other place for
//! it than a page of flash.

use embassy_futures::block_on;
use embedded_storage_async::nor_flash::{NorFlash, ReadNorFlash};

use crate::flash::{FREE, Flash, PAGE};

const LOG: u32 = FREE.end - PAGE;

#[derive(Default)]
pub struct Rig {
    pub resets: u32,
    pub plunger: u32,
    /// The number of the last record that was saved to its end.
    pub saves: u16,
}

impl Rig {
    pub fn recall() -> Self {
        let mut flash = Flash::default();
        let mut rig = Self::default();
        loop {
            let mut entry = [0; 8];
            block_on(flash.read(LOG + 8 * rig.resets, &mut entry)).unwrap();
            if entry == [0; 8] {
                // A new chip's flash is erased, but the emulator's is all zeros.
                block_on(flash.erase(FREE.start, FREE.end)).unwrap();
            }
            let Ok((1_u8, plunger, saves)) = postcard::from_bytes(&entry) else { return rig };
            rig = Self { resets: rig.resets + 1, plunger, saves };
        }
    }

    /// For just before a reset.
    pub fn remember(&self) {
        let mut entry = [0; 8];
        postcard::to_slice(&(1_u8, self.plunger, self.saves), &mut entry).unwrap();
        block_on(Flash::default().write(LOG + 8 * self.resets, &entry)).unwrap();
    }
}
