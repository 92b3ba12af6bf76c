//! Proves properties of a [`bt_core`] tree by visiting every state that it can reach.
//!
//! A [`Checker`] ticks the compiled tree, with its real leaves, over a fake of the hardware. It
//! gives a [`Report`] if every property holds, and otherwise an [`Error`] with a shortest trace.
//!
//! ```
//! use bt_check::Checker;
//! use bt_core::prelude::*;
//!
//! #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
//! struct Robot { blocked: bool, speed: u8 }
//!
//! bt! {
//!     #[derive(Clone, PartialEq, Eq, Hash)]
//!     tree Drive for Robot {
//!         ReactiveSequence {
//!             Condition(|r| !r.blocked),
//!             Action(|r| { r.speed = 40; Status::Running }, on_halted = |r| r.speed = 0),
//!         }
//!     }
//! }
//!
//! let report = Checker::new(Drive::new(), Robot::default())
//!     .event("something is in the way", |r| r.blocked = true)
//!     .event("the way clears", |r| r.blocked = false)
//!     .always("it stands while blocked", |r| !r.blocked || r.speed == 0)
//!     .after_halt("it stands", |r| r.speed == 0)
//!     .can_always_reach("it drives", |r| r.speed > 0)
//!     .check()
//!     .unwrap();
//! assert_eq!(report.unreached().count(), 0);
//! ```
//!
//! # What a proof covers
//!
//! - [`always`](Checker::always), [`never_together`](Checker::never_together),
//!   [`after_halt`](Checker::after_halt) and [`after_cancel`](Checker::after_cancel) hold for every
//!   timing of the built-in timers, some impossible ones included.
//!   [`can_always_reach`](Checker::can_always_reach) may rest on an impossible one.
//! - The fake's clock stands still, so code that reads the clock itself, and asks for no tick, is
//!   checked at one instant.
//! - A future does only what its [outcomes](Checker::outcome) say.
//! - A new run after a halt or a `cancel` is not explored.
//! - Leaves and events must depend on nothing but the tree and the context.

// The search is not `stateright`'s. That keeps 64-bit fingerprints in place of states, so a
// collision would hide a state from a proof. It keeps no edges, which `can_always_reach` and the
// search for busy loops need, and it wants `Send + Sync + 'static` of trees, fakes and closures.

mod checker;
mod choices;
mod error;
mod gap;
mod graph;
mod limits;
mod machine;
mod plan;
mod progress;
mod report;
mod saves;
mod script;
mod search;
mod sentry;
mod steering;
mod stepper;
mod store;
mod trace;

pub use checker::Checker;
pub use error::{Error, ErrorKind};
pub use report::Report;

/// What this project's tests of the checker and the engine use. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::machine::{Call, Transition};
}
