use core::fmt;

macro_rules! kinds {
    ($($kind:ident)*) => {
        /// Which node of the `bt!` language a node is. It prints as it is written.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        pub enum Kind {
            /// The top of the outermost tree.
            Root,
            $(#[doc = concat!("A `", stringify!($kind), "` node.")] $kind,)*
        }

        impl Kind {
            pub(crate) const fn name(self) -> &'static str {
                match self {
                    Self::Root => "Root",
                    $(Self::$kind => stringify!($kind),)*
                }
            }
        }
    };
}

kinds! {
    Sequence Fallback ReactiveSequence ReactiveFallback SequenceWithMemory AsyncSequence
    AsyncFallback Parallel ParallelAll IfThenElse WhileDoElse Switch TryCatch Control
    Inverter ForceSuccess ForceFailure Repeat Retry Timeout Delay RunOnce KeepRunningUntilFailure
    Scope Decorator
    Action Condition Probe Async SubTree Sleep AlwaysSuccess AlwaysFailure AlwaysRunning
    Finally OnError Afresh WakeEvery PollFn WaitUntil Let Suspend Using Watch
}

impl Kind {
    /// The field's usual symbol, and a space.
    pub(crate) const fn symbol(self) -> &'static str {
        match self {
            Self::Sequence | Self::ReactiveSequence | Self::AsyncSequence => "→ ",
            Self::SequenceWithMemory => "→* ",
            Self::Fallback | Self::ReactiveFallback | Self::AsyncFallback => "? ",
            Self::Parallel | Self::ParallelAll => "⇉ ",
            _ => "",
        }
    }

    pub(crate) const fn figure(self) -> Figure {
        match self {
            Self::Condition | Self::Probe | Self::WaitUntil => Figure::Oval,
            Self::Root | Self::SubTree => Figure::DoubleBox,
            Self::Inverter
            | Self::ForceSuccess
            | Self::ForceFailure
            | Self::Repeat
            | Self::Retry
            | Self::Timeout
            | Self::Delay
            | Self::RunOnce
            | Self::KeepRunningUntilFailure
            | Self::Scope
            | Self::OnError
            | Self::Afresh
            | Self::WakeEvery
            | Self::Let
            | Self::Watch
            | Self::Decorator => Figure::Hexagon,
            _ => Figure::Box,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// How a diagram draws a node.
#[derive(Clone, Copy)]
pub(crate) enum Figure {
    Box,
    DoubleBox,
    /// A decorator. The usual rhombus is too large around a name.
    Hexagon,
    Oval,
}
