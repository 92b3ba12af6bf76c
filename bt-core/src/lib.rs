//! Behaviour trees for firmware and robots, compiled to plain structs.
//!
//! [`bt!`] turns a tree written inline into nested generic structs. There is no heap and no
//! interpreter, a malformed tree does not compile, and a halt cleans up the running leaves first.
//!
//! ```
//! use bt_core::prelude::*;
//!
//! struct Robot { blocked: bool, speed: u8 }
//!
//! let mut tree = bt! {
//!     for Robot {
//!         ReactiveSequence {
//!             Condition(|r| !r.blocked),
//!             Action(|r| { r.speed = 40; Status::Running }, on_halted = |r| r.speed = 0),
//!         }
//!     }
//! };
//!
//! let mut robot = Robot { blocked: false, speed: 0 };
//! assert_eq!(tree.tick(&mut robot), Status::Running);
//! robot.blocked = true;
//! assert_eq!(tree.tick(&mut robot), Status::Failure);
//! assert_eq!(robot.speed, 0);
//! ```
//!
//! | To | See |
//! | --- | --- |
//! | Learn it all | The [`manual`] |
//! | Write a tree | [`bt!`] |
//! | Tick and halt it | [`Tree`], and [`run`] on an async executor |
//! | Write leaves | [`Action`], [`Condition`], [`IntoStatus`] |
//! | Use timed nodes, and sleep between ticks | [`Clock`], [`NextTick`] |
//! | Write inner nodes | [`Control`], [`Decorator`] |
//! | Watch and draw it | [`Observer`], [`observe`], [`outline`] |
//!
//! # Features
//!
//! All are off by default.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `defmt` | `defmt::Format` for statuses and events, and `observe::DefmtLogger` |
//! | `log` | `observe::Logger` |
//! | `nb` | `poll_nb`, which reads `WouldBlock` as `Running` |

#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used)]

#[allow(missing_docs, clippy::missing_errors_doc, clippy::must_use_candidate)]
#[allow(rustdoc::private_intra_doc_links, reason = "only `__private` exports from it")]
mod adapters;
mod clock;
mod custom;
mod event;
mod leaf;
#[cfg(doc)]
pub mod manual;
pub mod observe;
pub mod outline;
mod runner;
#[allow(missing_docs, clippy::must_use_candidate)]
#[allow(rustdoc::private_intra_doc_links, reason = "only `__private` exports from it")]
mod runtime;
#[allow(missing_docs)]
mod snapshot;
mod status;
mod tree;
mod value;

pub use clock::Clock;
pub use custom::{Child, Children, Control, Decorator};
pub use event::{Event, NodeId, Observer};
pub use leaf::{Action, Condition};
pub use runner::{Runnable, Runner, run, run_observed, run_scheduled, run_scheduled_in_counts};
pub use runtime::node::{Fallible, Node};
pub use snapshot::{RestoreError, Snapshot};
#[cfg(feature = "nb")]
pub use status::poll_nb;
pub use status::{IntoStatus, NextTick, NodeState, Status};
pub use tree::Tree;
pub use value::{IntoValue, Value};

/// What writing and ticking a tree needs: `use bt_core::prelude::*;`.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        Action, Child, Children, Clock, Condition, Control, Decorator, IntoStatus, Node, Status,
        Tree, bt,
    };
}

#[doc = include_str!("bt.md")]
#[macro_export]
macro_rules! bt {
    // `$crate` lets the expansion find this crate under any name.
    ($($tree:tt)*) => { $crate::__private::compile! { $crate [] $($tree)* } };
}

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
