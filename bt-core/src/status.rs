use core::task::Poll;

/// The result of one tick.
#[must_use = "a tree that is `Running` needs another tick or a halt"]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    // In this order, converting from `bool` and to `NodeState` takes no instruction.
    /// The node finished without reaching its goal.
    Failure,
    /// The node finished and reached its goal.
    Success,
    /// The node needs another tick.
    Running,
}

/// What a node last did: a [`Status`], or nothing yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum NodeState {
    /// Its last run failed.
    Failure,
    /// Its last run succeeded.
    Success,
    /// It has started, and has neither finished nor been halted.
    Running,
    /// It has not started, or was halted.
    #[default]
    Idle,
}

impl From<Status> for NodeState {
    #[inline]
    fn from(status: Status) -> Self {
        match status {
            Status::Failure => Self::Failure,
            Status::Success => Self::Success,
            Status::Running => Self::Running,
        }
    }
}

/// When a tree needs its next tick, from [`tick_scheduled`](crate::Tree::tick_scheduled).
///
/// Ticking sooner is harmless. It does nothing new unless something outside the tree has changed,
/// or a leaf has left items in a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum NextTick {
    /// At once.
    Now,
    /// In so many counts of the context's [`Clock`](crate::Clock), or at an earlier event. A tree
    /// asks for 1 to 2³¹. From a node of your own, zero means `Now`.
    In(u32),
    /// Only when something outside the tree has changed.
    OnEvent,
}

/// What an action's closure, function or future may return.
///
/// | Value | Status |
/// | --- | --- |
/// | `true`, `()` | `Success` |
/// | `false`, `Err(_)` | `Failure` |
/// | `Poll::Pending` | `Running` |
/// | `Ok(x)`, `Poll::Ready(x)` | That of `x`, so `Ok(false)` fails |
///
/// Every `Err` fails, `nb::Error::WouldBlock` included. Pass an `nb::Result` through `poll_nb`
/// (feature `nb`) to keep running while it blocks.
#[diagnostic::on_unimplemented(
    message = "an action cannot return `{Self}`",
    label = "this gives `{Self}`",
    note = "return `Status`, `bool`, `()`, or a `Result` or `Poll` of one",
    note = "a future may give anything else to `on_done = |c, output| …`"
)]
pub trait IntoStatus {
    /// The status that this value stands for.
    fn into_status(self) -> Status;

    /// Whether it can be an `Err`.
    #[doc(hidden)]
    const __MAY_FAIL: bool = false;

    /// Nothing for an `Err`.
    #[doc(hidden)]
    #[inline]
    fn __answer(self) -> Option<Status>
    where
        Self: Sized,
    {
        Some(self.into_status())
    }
}

/// Says whether an `OnError` waits for a result's `Err`.
pub trait Hearing {
    const IS_EXPECTED: bool;

    /// For a result whose `Err` nothing can take to a handler. It must not be lost.
    #[inline]
    fn unheard<R: IntoStatus>(result: R) -> Option<Status> {
        const { refuse_if_lost::<R>(Self::IS_EXPECTED) };
        result.__answer()
    }
}

/// For a `const` block. rustc marks the call of the function that has the block, so that is best
/// one that the expansion calls at the user's closure.
#[track_caller]
pub(crate) const fn refuse_if_lost<R: IntoStatus>(is_expected: bool) {
    assert!(
        !(is_expected && R::__MAY_FAIL),
        "an `Err` here could not reach the `OnError` above; in a subtree, write `tree Name for Context else Error` or give it an `OnError`, and where a generic or `impl Trait` hides the `Result`, call it from a closure that names it"
    );
}

#[diagnostic::do_not_recommend]
impl IntoStatus for Status {
    #[inline]
    fn into_status(self) -> Status {
        self
    }
}

#[diagnostic::do_not_recommend]
impl IntoStatus for bool {
    #[inline]
    fn into_status(self) -> Status {
        if self { Status::Success } else { Status::Failure }
    }
}

#[diagnostic::do_not_recommend]
impl IntoStatus for () {
    #[inline]
    fn into_status(self) -> Status {
        Status::Success
    }
}

#[diagnostic::do_not_recommend]
impl<T: IntoStatus, E> IntoStatus for Result<T, E> {
    #[inline]
    fn into_status(self) -> Status {
        self.map_or(Status::Failure, T::into_status)
    }

    // An `Err` that cannot exist, such as `Infallible`, needs no tag.
    const __MAY_FAIL: bool = size_of::<Result<(), E>>() != 0 || T::__MAY_FAIL;

    #[inline]
    fn __answer(self) -> Option<Status> {
        self.ok()?.__answer()
    }
}

#[diagnostic::do_not_recommend]
impl<T: IntoStatus> IntoStatus for Poll<T> {
    #[inline]
    fn into_status(self) -> Status {
        match self {
            Poll::Ready(value) => value.into_status(),
            Poll::Pending => Status::Running,
        }
    }

    const __MAY_FAIL: bool = T::__MAY_FAIL;

    #[inline]
    fn __answer(self) -> Option<Status> {
        match self {
            Poll::Ready(value) => value.__answer(),
            Poll::Pending => Some(Status::Running),
        }
    }
}

/// The type `!`, which cannot be named on stable Rust. It lets a closure be `|_| todo!()`.
pub type Never = <fn() -> ! as Returning>::Output;

pub trait Returning {
    type Output;
}

impl<T> Returning for fn() -> T {
    type Output = T;
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl IntoStatus for Never {
    fn into_status(self) -> Status {
        self
    }
}

/// Turns `WouldBlock` into `Pending`, which an action reads as `Running`.
///
/// ```
/// use bt_core::{poll_nb, prelude::*};
///
/// struct Uart { busy: bool }
/// impl Uart {
///     fn flush(&mut self) -> nb::Result<(), ()> {
///         if self.busy { Err(nb::Error::WouldBlock) } else { Ok(()) }
///     }
/// }
///
/// let mut tree = bt! { for Uart { Action(|uart| poll_nb(uart.flush())) } };
/// assert_eq!(tree.tick(&mut Uart { busy: true }), Status::Running);
/// assert_eq!(tree.tick(&mut Uart { busy: false }), Status::Success);
/// ```
#[cfg(feature = "nb")]
#[inline]
pub fn poll_nb<T, E>(result: nb::Result<T, E>) -> Poll<Result<T, E>> {
    match result {
        Ok(value) => Poll::Ready(Ok(value)),
        Err(nb::Error::Other(error)) => Poll::Ready(Err(error)),
        Err(nb::Error::WouldBlock) => Poll::Pending,
    }
}
