//! The limit: flat state machines that keep only what decides the next call.
//!
//! Each makes the same calls as its tree for every result that the leaves' types allow.

mod charger;
mod guard;
mod rover;

pub use charger::ChargeCycle;
pub use guard::Guard;
pub use rover::Rover;
