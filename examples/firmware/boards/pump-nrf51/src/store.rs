//! Saves the pump in flash. `sequential-storage` checks each record, and spreads the wear.

use bt_core::Snapshot;
use embassy_futures::block_on;
use infusion_pump::{Firmware, Latches};
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::map::{MapConfig, MapStorage};

use crate::flash::{FREE, Flash, PAGE};

/// Its number, and what has to be saved together.
pub type Record = (u16, Latches, Snapshot<Firmware>);

const KEY: u8 = 0;
const BYTES: usize = 96;

pub struct Store(MapStorage<u8, Flash, Cache<Uncached, Uncached, Uncached, u8>>);

impl Store {
    pub fn open() -> Self {
        let pages = const { MapConfig::new(FREE.start..FREE.start + 2 * PAGE) };
        Self(MapStorage::new(Flash::default(), pages, Cache::new_uncached()))
    }

    pub fn flash(&mut self) -> &mut Flash {
        self.0.flash()
    }

    /// The last record that was saved whole.
    pub fn load(&mut self) -> Option<Record> {
        let buffer = &mut [0; BYTES];
        let bytes = block_on(self.0.fetch_item(buffer, &KEY)).expect("the flash can be read")?;
        Some(postcard::from_bytes(bytes).expect("this firmware saved it"))
    }

    pub fn save(&mut self, record: &Record) {
        let buffer = &mut [0; BYTES];
        let bytes = &*postcard::to_slice(record, buffer).expect("a record fits");
        block_on(self.0.store_item(&mut [0; BYTES], &KEY, &bytes)).expect("the flash takes it");
    }
}
