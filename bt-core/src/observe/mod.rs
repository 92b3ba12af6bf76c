//! Ready-made [observers](crate::Observer). None allocates.
//!
//! To use several at once, pass a tuple of them: `&mut (&mut monitor, &mut logger)`.

mod changes;
#[cfg(feature = "defmt")]
mod defmt_logger;
mod flight;
#[cfg(feature = "log")]
mod logger;
mod monitor;
mod recorder;
mod several;

pub use changes::ChangesOnly;
#[cfg(feature = "defmt")]
pub use defmt_logger::DefmtLogger;
pub use flight::{FlightRecorder, Stream, Timed};
#[cfg(feature = "log")]
pub use logger::Logger;
pub use monitor::Monitor;
pub use recorder::Recorder;
