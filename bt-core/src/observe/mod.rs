//! Ready-made [observers](crate::Observer). None allocates.
//!
//! To use several at once, pass a closure that calls each one's `on_event`.

#[cfg(feature = "defmt")]
mod defmt_logger;
#[cfg(feature = "log")]
mod logger;
mod monitor;
mod recorder;

#[cfg(feature = "defmt")]
pub use defmt_logger::DefmtLogger;
#[cfg(feature = "log")]
pub use logger::Logger;
pub use monitor::Monitor;
pub use recorder::Recorder;
