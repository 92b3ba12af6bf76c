//! The nodes of the language. One row says all that the macro knows of a kind, except its
//! template.

use std::fmt;
use std::ops::Range;

/// The name under which a row lists the argument that is written without one.
pub const FIRST: &str = "";

pub struct KindRow {
    pub arity: Arity,
    pub flow: Flow,
    pub start: Start,
    pub rest: Rest,
    pub parameters: &'static [Parameter],
    /// The arguments of a typical use.
    pub example: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    Leaf,
    One,
    OneOrTwo,
    Two,
    TwoOrThree,
    Three,
    TwoOrMore,
}

/// How a node's children run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// One at a time.
    InTurn,
    /// The same, where all but the last are the body.
    BodyThenLast,
    /// One is running between ticks, but an earlier one can start before it is halted.
    Rechecked,
    /// Any of them at once.
    SideBySide,
    /// The first beside one of the others.
    FirstBeside,
    /// The work, and then the wind-down, which goes on after a halt.
    WindsDown,
}

/// Whether a node has a mark at which a `halt_first` node can hold it back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Quiet,
    Command,
    /// A command, unless it has `preempts = false`.
    Preempting,
    /// A command if it has this argument.
    CommandWith(&'static str),
}

/// The marks at which a node can run while no child in its lane does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    NeverRests,
    /// Only for a wind-down.
    Waits,
    Rests,
    /// Only for a wind-down, and it may have its result by then.
    Rechecks,
    /// It rests, and may have its result while it waits for a wind-down.
    Decides,
    /// It rests with either result.
    HasResult,
    /// It rests with either result, and at each of three steps before it has one.
    SetsUp,
    /// It rests before each child but the first. Those marks lie between the children's.
    Yields,
}

impl Rest {
    pub fn marks(self, may_wind_down: bool) -> usize {
        match (self, may_wind_down) {
            (Self::NeverRests | Self::Yields, _) | (Self::Waits | Self::Rechecks, false) => 0,
            (Self::Rests, _) | (Self::Waits, true) | (Self::Decides, false) => 1,
            (Self::Rechecks, true) | (Self::HasResult, _) => 2,
            (Self::Decides, true) => 3,
            (Self::SetsUp, _) => 5,
        }
    }
}

pub struct Parameter {
    pub name: &'static str,
    pub takes: Takes,
    pub relation: Relation,
}

/// What an argument is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    /// Only its name.
    Flag,
    /// `true` or `false`.
    Bool,
    Function,
    /// The function that gives a `Switch` its value.
    Selector,
    /// The function of an `OnError`.
    Handler,
    /// A function that returns a future.
    Future,
    /// A function, or a value with the node's trait.
    Operand,
    /// A value, described so.
    Value(&'static str),
    /// A value for the `OnError` above.
    Error,
    Threshold,
    Count,
    Duration,
    /// A duration, or a range of two.
    Pause,
    /// `name: Type = function`
    Local,
    /// Any number of `name = function`.
    Watched,
}

/// What an argument has to do with another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    None,
    /// It cannot be left out.
    Required,
    Needs(&'static str),
    Excludes(&'static str),
    /// With it, the first argument may be left out.
    ReplacesFirst,
}

/// A row is `Kind(arguments) "example": children, start, rest;`. The first argument is `_`.
macro_rules! catalog {
    ($(
        $kind:ident $(($($name:tt: $takes:expr $(=> $relation:expr)?),*) $example:literal)?:
            $arity:ident $($flow:ident)?, $start:expr, $rest:ident;
    )*) => {
        /// The variants have the names of bt-core's `Kind`.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Kind { $($kind,)* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($kind),)* }
            }

            pub fn row(self) -> &'static KindRow {
                use Relation::{Excludes, Needs, ReplacesFirst, Required};
                use Start::{Command, CommandWith, Preempting, Quiet};
                use Takes::{
                    Bool, Count, Duration, Error, Flag, Function, Future, Handler, Local, Operand,
                    Pause, Selector, Threshold, Value, Watched,
                };
                match self {$(
                    Self::$kind => &const { KindRow {
                        arity: Arity::$arity,
                        flow: catalog!(@or $(Flow::$flow,)? Flow::InTurn),
                        start: $start,
                        rest: Rest::$rest,
                        parameters: &[$($(Parameter {
                            name: catalog!(@name $name),
                            takes: $takes,
                            relation: catalog!(@or $($relation,)? Relation::None),
                        }),*)?],
                        example: catalog!(@or $($example,)? ""),
                    } },
                )*}
            }
        }
    };
    (@or $value:expr $(, $default:expr)?) => { $value };
    (@name _) => { FIRST };
    (@name $name:tt) => { stringify!($name) };
}

catalog! {
    Sequence: TwoOrMore InTurn, Quiet, NeverRests;
    Fallback: TwoOrMore InTurn, Quiet, NeverRests;
    ReactiveSequence(halt_first: Flag, start_first: Flag => Excludes("halt_first"))
        "halt_first": TwoOrMore Rechecked, Quiet, Rechecks;
    ReactiveFallback(halt_first: Flag, start_first: Flag => Excludes("halt_first"))
        "halt_first": TwoOrMore Rechecked, Quiet, Rechecks;
    SequenceWithMemory: TwoOrMore InTurn, Quiet, Yields;
    AsyncSequence: TwoOrMore InTurn, Quiet, Yields;
    AsyncFallback: TwoOrMore InTurn, Quiet, Yields;
    Parallel(success: Threshold, failure: Threshold) "success = 2, failure = 1":
        TwoOrMore SideBySide, Quiet, Decides;
    ParallelAll(failure: Threshold) "failure = 1": TwoOrMore SideBySide, Quiet, Rests;
    Switch(_: Selector) "|c| c.mode": TwoOrMore InTurn, Quiet, Waits;
    TryCatch: TwoOrMore BodyThenLast, Quiet, NeverRests;
    Control(_: Value("your node"), preempts: Bool) "Name::new()":
        TwoOrMore SideBySide, Command, Decides;
    IfThenElse: TwoOrThree InTurn, Quiet, NeverRests;
    WhileDoElse(start_first: Flag) "start_first": TwoOrThree FirstBeside, Quiet, Rests;
    Finally: Two WindsDown, Command, HasResult;
    Using: Three WindsDown, Command, SetsUp;
    Suspend(while: Function => Required) "while = |c| …": OneOrTwo SideBySide, Quiet, Decides;

    Inverter: One, Quiet, NeverRests;
    ForceSuccess: One, Quiet, NeverRests;
    ForceFailure: One, Quiet, NeverRests;
    Repeat(_: Count, every: Duration, while: Function => ReplacesFirst) "3": One, Quiet, Rests;
    Retry(_: Count, pause: Pause, jitter: Function => Needs("pause")) "3": One, Quiet, Rests;
    Timeout(_: Duration, else: Error) "20ms": One, Quiet, Waits;
    Delay(_: Duration) "20ms": One, Quiet, Rests;
    WakeEvery(_: Duration) "20ms": One, Quiet, NeverRests;
    RunOnce: One, Quiet, NeverRests;
    Afresh: One, Quiet, NeverRests;
    KeepRunningUntilFailure: One, Quiet, Rests;
    Scope(enter: Function, exit: Function, on_halted: Function) "enter = |c| …, exit = |c| …":
        One, Command, NeverRests;
    OnError(_: Handler) "|c, error: Fault| …": One, Quiet, NeverRests;
    Let(_: Local, preempts: Bool) "name: Type = |c| …": One, Preempting, NeverRests;
    Watch(_: Watched) "name = |c| …": One, Quiet, NeverRests;
    Decorator(_: Value("your node"), preempts: Bool) "Name::new()":
        One SideBySide, Command, Decides;

    Action(_: Operand, on_halted: Function, else: Error, preempts: Bool)
        "|c| …, on_halted = |c| …": Leaf, Preempting, Rests;
    Condition(_: Operand, held: Duration, else: Error) "|c| …": Leaf, Quiet, NeverRests;
    Probe(_: Function, held: Duration, else: Error) "|c| …": Leaf, Quiet, NeverRests;
    WaitUntil(_: Function, held: Duration, else: Error) "|c| …": Leaf, Quiet, Rests;
    Async(_: Future, on_done: Function, on_halted: Function, else: Error) "|c| async { … }":
        Leaf, Command, Rests;
    PollFn(_: Function, on_halted: Function, else: Error) "|c, task| …": Leaf, Command, Rests;
    SubTree(_: Value("a tree"), context: Function, view: Function => Excludes("context"))
        "Name::new(), context = |c| &mut c.part": Leaf, CommandWith("view"), Rests;
    Sleep(_: Duration) "20ms": Leaf, Quiet, Rests;
    AlwaysSuccess: Leaf, Quiet, NeverRests;
    AlwaysFailure: Leaf, Quiet, NeverRests;
    AlwaysRunning: Leaf, Quiet, Rests;
}

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl KindRow {
    pub fn parameter(&self, name: &str) -> Option<&'static Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }
}

impl Arity {
    /// The fewest children and the most.
    pub fn bounds(self) -> (usize, usize) {
        match self {
            Self::Leaf => (0, 0),
            Self::One => (1, 1),
            Self::OneOrTwo => (1, 2),
            Self::Two => (2, 2),
            Self::TwoOrThree => (2, 3),
            Self::Three => (3, 3),
            Self::TwoOrMore => (2, usize::MAX),
        }
    }
}

impl Flow {
    /// Whether each child keeps its own mark.
    pub fn has_lanes(self) -> bool {
        match self {
            Self::InTurn | Self::BodyThenLast | Self::Rechecked => false,
            Self::SideBySide | Self::FirstBeside | Self::WindsDown => true,
        }
    }

    /// Splits so many children into ranges that may run together. Those in one range never do.
    pub fn strands(self, children: usize) -> Vec<Range<usize>> {
        match self {
            Self::InTurn | Self::BodyThenLast | Self::WindsDown => {
                std::iter::once(0..children).collect()
            }
            Self::Rechecked | Self::SideBySide => (0..children).map(|at| at..at + 1).collect(),
            Self::FirstBeside => vec![0..1, 1..children],
        }
    }
}

impl Takes {
    /// What to write, for an error.
    pub fn description(self) -> &'static str {
        match self {
            Self::Flag | Self::Bool => "`true` or `false`",
            Self::Function => "a closure or function",
            Self::Selector => "a value to match",
            Self::Handler => "a closure or function that takes the error",
            Self::Future => "a closure that returns a future",
            Self::Operand => "a closure, function or value",
            Self::Value(description) => description,
            Self::Error => "an error",
            Self::Threshold => "a number of children",
            Self::Count => "a count or `forever`",
            Self::Duration | Self::Pause => "a duration",
            Self::Local => "a local with its type",
            Self::Watched => "a value with a name",
        }
    }

    /// Whether a node with this first argument may have `::<Type>`.
    pub fn has_type(self) -> bool {
        matches!(self, Self::Operand | Self::Value(_) | Self::Future)
    }

    /// Whether an outline shows it.
    pub fn is_shown(self) -> bool {
        matches!(
            self,
            Self::Flag | Self::Bool | Self::Threshold | Self::Count | Self::Duration | Self::Pause
        )
    }
}
