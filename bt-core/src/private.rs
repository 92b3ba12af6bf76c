//! What expansions of [`bt!`](crate::bt) and bt-check refer to. Not public API: it changes with
//! bt-macros.

pub use core::cell::Cell;
pub use core::marker::{Copy, PhantomData, Unpin};
pub use core::ops::{Fn, FnMut, FnOnce};
pub use core::option::Option::{self, None, Some};
pub use core::pin::Pin;
pub use core::primitive::{bool, u8, u16, u32, u64, usize};
pub use core::task::Context as Task;
pub use core::time::Duration;

pub use bt_macros::compile;

// For bt-check.
pub use crate::runtime::listener::{Call, Listener, Steers};
pub use crate::runtime::nesting::*;
pub use crate::runtime::steered::{cancel_with, halt_with, tick_with};

// For a tree's code.
pub use crate::outline::shape::{Link, Row, Shape, skips};
pub use crate::outline::{Kind, Outline};
pub use crate::runtime::beat::Beat;
pub use crate::runtime::children::{Request, children};
pub use crate::runtime::code::{Code, Facts, Layout, Live, Remakes, Root, any, debug_tree, index};
pub use crate::runtime::counts::{Wide, thresholds};
pub use crate::runtime::edge::Unstored;
pub use crate::runtime::env::Env;
pub use crate::runtime::errors::{
    Answer, Dropped, Leaves, Playable, Site, Unheard, acted, awaited, fails, holds, tick_value,
};
pub use crate::runtime::futures::{Awaiting, Played, Recipe};
pub use crate::runtime::held::Held;
pub use crate::runtime::hooks::{Attempt, Attempting, Gauge, Hook, Report, watch};
pub use crate::runtime::lanes::Tagged;
pub use crate::runtime::later::{Displace, FromRow, Old, unnamed};
pub use crate::runtime::length::{Length, is_in_order, length_within_range, measure};
pub use crate::runtime::lens::Whole;
pub use crate::runtime::locals::{Local, Variant};
pub use crate::runtime::marks::{
    DONE, FAILURE, IDLE, Mark, Parked, SUCCESS, Stored, Turn, is_before, keep_quarter, outcome,
    quarter, rest_at, resting, runs, state, status, unless_past,
};
pub use crate::runtime::node::{Rooted, Unnamed, outline_of};
pub use crate::runtime::notices::{Notice, WindDown};
pub use crate::runtime::orders::{Stop, Tick};
pub use crate::runtime::own_layers::{Frameless, detached, suspendable};
pub use crate::runtime::pass::Stopped::{KeepsItsPlace, StartsAgain};
pub use crate::runtime::pass::{LONGEST_SLEEP, Mode, NoClock, Pass, Rated};
pub use crate::runtime::placement::{HasFuturesBeside, Placed, Placement};
pub use crate::runtime::remade::{
    Access, NotRemade, Remaker, Shown, Visitor, Visits, borrowing, once, owning,
};
pub use crate::runtime::revisit::Revisited;
pub use crate::runtime::rivals::{Ground, Nested, Outermost, rivals};
pub use crate::runtime::setting::{Frame, Setting};
pub use crate::runtime::setting::{Leaving, Silent};
pub use crate::runtime::spares::{Housed, Room, RoomFor, keep_spares};
pub use crate::runtime::steps::{How, Phase, in_two_passes, stopping};
pub use crate::runtime::store::{
    Both, Branch, Here, Loose, OneOf, Path, Tag, Vacant, Via, cannot_be,
};
pub use crate::runtime::subtree::Included;
pub use crate::runtime::time::{count_down, freeze_or_thaw, left, times_out};
pub use crate::runtime::view::{Errand, NamedView, Viewer};
pub use crate::runtime::way::Way;
pub use crate::runtime::wide::index_at;
pub use crate::{Action, Clock, Condition, Control, Decorator, NextTick, Node, NodeState, Status};

// For a tree's snapshots.
pub use core::clone::Clone;
pub use core::result::Result::{self, Err, Ok};

#[cfg(feature = "serde")]
pub use serde;

pub use crate::__with_serde as with_serde;
pub use crate::snapshot::codec::{Codec, Standing};
pub use crate::snapshot::members::{Members, Words};
pub use crate::snapshot::saved::{Made, Saved, Worded, WordsOf, exchange_made, fingerprint_with};
#[cfg(feature = "serde")]
pub use crate::snapshot::stored::{Read, Write};
pub use crate::snapshot::{Is, Saves, restore, snapshot};
pub use crate::{RestoreError, Snapshot};

// For the user's code.
pub use crate::adapters::checked::{For, needs_clock, threshold_within_range};
pub use crate::adapters::closures::*;
pub use crate::adapters::fixed::{
    Constant, condition_hook, condition_result, duration_hook, duration_result, giving,
    jitter_hook, jitter_result, result,
};
pub use crate::adapters::guards::Place;
pub use crate::adapters::locals::{borrow, look_up, made, put, release};
pub use crate::adapters::parts::*;
pub use crate::adapters::quantities::{
    call_local_count, call_local_duration, local_count, local_duration,
};
pub use crate::adapters::returns::Count;
pub use crate::adapters::roles::{As, Rating, Sub, resumable_control, resumable_decorator};
pub use crate::adapters::routing::{
    Routable, catcher, otherwise, passed_on, route, routed, shape_of,
};
pub use crate::adapters::whole::{Expression, heed};

/// The traits that method lookup falls back on. Their items begin with `__`, so they can be in
/// scope around the user's code.
pub mod fallbacks {
    pub use crate::adapters::fixed::{Mistyped as _, NoDuration as _};
    pub use crate::adapters::guards::Borrowed as _;
    pub use crate::adapters::locals::MayFail as _;
    pub use crate::adapters::parts::NeedsNoStore as _;
    pub use crate::adapters::roles::{Clocked as _, Misfit as _, NoTree as _, Unbounded as _};
    pub use crate::adapters::routing::{CallerOf as _, ErrorOf as _, Peel as _, Unroutable as _};
    pub use crate::adapters::whole::IllTyped as _;
}

/// What is in scope around a tree's code, where none of the user's is.
pub mod templates {
    pub use core::cmp::Ord as _;
    pub use core::convert::Into as _;

    pub use crate::runtime::counts::Tally as _;
    pub use crate::runtime::env::Env as _;
    pub use crate::runtime::futures::Recipe as _;
    pub use crate::runtime::halting::Halting as _;
    pub use crate::runtime::hooks::{Attempt as _, Hook as _, Report as _};
    pub use crate::runtime::lanes::{Lanes as _, Tagged as _};
    pub use crate::runtime::layer::Layer as _;
    pub use crate::runtime::marks::Stored as _;
    pub use crate::runtime::steering::Steering as _;
    pub use crate::runtime::time::Counts as _;
    pub use crate::runtime::way::Way as _;
    pub use crate::runtime::wide::Apart as _;

    /// A binding cannot have the name of a constant, so these hide any that the user has.
    macro_rules! bindings {
        ($($name:ident)*) => { $(pub fn $name() {})* };
    }

    bindings! {
        at starts how notice frame nodes whole env pass tree context outcome status answer stopped
        left later before arm child children index request value task gauge live result lane
        resumes turn step ticked outer spares standing phase state has_stopped suspends codec old not_reached code period beat
        is_cut_short mark runs is_decided is_displaced resets owed finished lanes both ground rivals
    }
}
