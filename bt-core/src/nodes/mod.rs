//! The rules of the built-in nodes. `bt!` names these types and calls their constructors.

#![allow(clippy::inline_always, reason = "see `crate::engine`")]

mod choice;
mod custom;
mod future;
mod leaves;
mod mapping;
mod parallel;
mod reactive;
mod repeat;
mod run_once;
mod scope;
mod series;
mod subtree;
mod timed;

pub use choice::{IfThenElse, Switch, WhileDoElse};
pub use custom::{UserControl, UserDecorator};
pub use future::{Async, future};
pub use leaves::*;
pub use mapping::{ForceFailure, ForceSuccess, Inverter};
pub use parallel::{AllFinish, FirstToFinish, Parallel, Thresholds};
pub use reactive::{AfterStart, HaltFirst, ReactiveFallback, ReactiveSequence};
pub use repeat::{Forever, KeepRunningUntilFailure, Repeat, Retry, Times};
pub use run_once::RunOnce;
pub use scope::Scope;
pub use series::{AsyncFallback, AsyncSequence, Fallback, Sequence, SequenceWithMemory, TryCatch};
pub use subtree::{LensCode, PartTree, SubTree, WithLens, lens};
pub use timed::{Delay, Sleep, Timeout};

use crate::{IntoStatus, Status};

/// The status on which a node goes on: `Success` for a sequence or `Repeat`, else `Failure`.
#[inline(always)]
fn onward<const ON_SUCCESS: bool>() -> Status {
    ON_SUCCESS.into_status()
}
