//! What expansions of [`bt!`](crate::bt) and bt-check refer to. Not public API: it changes with
//! bt-macros.

pub use core::marker::PhantomData;
pub use core::option::Option::{self, None, Some};
pub use core::pin::Pin;
pub use core::primitive::{bool, u8, u16, u32, u64, usize};
pub use core::task::Context as Task;
pub use core::time::Duration;

pub use bt_macros::compile;

// For bt-check.
pub use crate::engine::channel::Listener;
pub use crate::engine::outermost::{cancel_with, halt_with, tick_with};

// The structs of a tree.
pub use crate::engine::branch::Branch;
pub use crate::engine::frame::{Clocked, Frame};
pub use crate::engine::futures::{Both, Here, OneOf, Vacant, Via};
pub use crate::engine::group::Group;
pub use crate::engine::lane::{Lane, Pinned, Unpinned};
pub use crate::engine::leaf::Leaf;
pub use crate::engine::mark::Marks;
pub use crate::engine::root::{Drive, Layout, Root, Rooted, Top, debug_tree, outline_of};
pub use crate::engine::rule::{Preempts, Spares};
pub use crate::engine::siblings::{Facts, Nil};
pub use crate::engine::slots::{AtRoot, Memory, Primed, Quarter, Slot, Slots, Unused, Wide};
pub use crate::engine::subtree::SubTree;
pub use crate::engine::timer::{
    Countdown, Fixed, FixedTimer, Kept, Measured, RuntimeTimer, Widened,
};
pub use crate::engine::view::{Errand, ViewOf};
pub use crate::engine::ways::{PartOf, Whole, WithLens};
pub use crate::engine::wind_down::WindDown;
pub use crate::outline::shape::{Row, Shape, Table};
pub use crate::outline::{Kind, Outline};
pub use crate::{Clock, Node, NodeState, Status};

// The rules.
pub use crate::nodes::actions::{
    Act, AlwaysFailure, AlwaysRunning, AlwaysSuccess, ByTrait, PollFn, UserAction,
};
pub use crate::nodes::choice::{IfThenElse, Switch, WhileDoElse};
pub use crate::nodes::custom::{NeverWaits, UserControl, UserDecorator};
pub use crate::nodes::finally::Finally;
pub use crate::nodes::future::Async;
pub use crate::nodes::mapping::{Afresh, Mapping, RunOnce};
pub use crate::nodes::pace::{AtOnce, Doubling, Every, Pause};
pub use crate::nodes::parallel::{AllFinish, FirstToFinish, Parallel, Threshold, Thresholds};
pub use crate::nodes::questions::{Ask, Check, Held, UserCondition, WaitUntil};
pub use crate::nodes::reactive::{HaltFirst, Reactive};
pub use crate::nodes::repeat::{Forever, KeepRunningUntilFailure, Looping, Times};
pub use crate::nodes::scope::Scope;
pub use crate::nodes::series::{Series, TryCatch, Yielding};
pub use crate::nodes::timed::{Delay, Sleep, Timeout, WakeEvery};

// The user's code.
pub use crate::expansion::anonymous::{Expression, NoClock};
pub use crate::expansion::checked::{
    Checked, ChildLimits, For, IllTyped, Rate, Unbounded, needs_clock, threshold_within_range,
};
pub use crate::expansion::closures::{
    Absent, Answer, Code, Jitter, Nothing, Numbered, ParameterMustBeUsedOutsideTheMacro, action,
    call_action, call_cleanup, call_condition, call_count, call_duration, call_enter, call_jitter,
    call_poll, call_probe, captured, cleanup, condition, count, duration, enter, generated, jitter,
    poll, probe, select,
};
pub use crate::expansion::errors::{
    CallerOf, Peel, handler, raw_action, raw_enter, raw_poll, raw_probe, report, reporting,
    reporting_caller, route, routed_action, routed_enter, routed_poll, routed_probe, shape_of,
};
pub use crate::expansion::futures::{
    call_done, call_make, done, making, raw_done, returning, routed_done,
};
pub use crate::expansion::guards::{Borrowed, Place};
pub use crate::expansion::quantities::{
    Literal, call_local_count, call_local_duration, counts_within_range, local_count,
    local_duration,
};
pub use crate::expansion::subtrees::{LensCode, ViewCode, lens, make_view, view};
