use crate::runtime::marks::Turn;
use crate::status::Hearing;
use crate::{IntoStatus, NextTick, Status};

/// A leaf that does something to the context `C`, over one tick or many.
///
/// Every run ends exactly once: by returning `Success` or `Failure`, or by one call of
/// [`on_halted`](Self::on_halted). Functions and closures that take `&mut C` and return an
/// [`IntoStatus`] are actions too.
///
/// ```
/// use bt_core::prelude::*;
///
/// struct Robot { position: u32, motor_on: bool }
/// struct MoveTo(u32);
///
/// impl Action<Robot> for MoveTo {
///     fn on_running(&mut self, robot: &mut Robot) -> Status {
///         robot.motor_on = robot.position != self.0;
///         if robot.motor_on { Status::Running } else { Status::Success }
///     }
///
///     fn on_halted(&mut self, robot: &mut Robot) {
///         robot.motor_on = false;
///     }
/// }
///
/// let mut robot = Robot { position: 0, motor_on: false };
/// let mut tree = bt! { for Robot { Action(MoveTo(7)) } };
/// assert_eq!(tree.tick(&mut robot), Status::Running);
/// tree.halt(&mut robot);
/// assert!(!robot.motor_on);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an action for `{C}`",
    label = "not an action for this tree's context",
    note = "implement `Action<{C}>` for it, or pass a closure or function that takes `&mut {C}`"
)]
#[allow(unused_variables)]
pub trait Action<C> {
    /// The first tick of a run. Set the action up here: it keeps its fields between runs.
    #[inline]
    fn on_start(&mut self, context: &mut C) -> Status {
        self.on_running(context)
    }

    /// Every later tick of the run.
    fn on_running(&mut self, context: &mut C) -> Status;

    /// The first tick after a `Suspend` has stopped the action, or a snapshot has been restored.
    #[inline]
    fn on_resume(&mut self, context: &mut C) -> Status {
        self.on_start(context)
    }

    /// The run was cut short. Stop what it started, without blocking.
    #[inline]
    fn on_halted(&mut self, context: &mut C) {}

    /// The tree was [reset](crate::Tree::reset). Forget what earlier runs left behind.
    #[inline]
    fn on_reset(&mut self) {}

    /// The node's direct parent starts a run, and has yet to tick any child.
    #[inline]
    fn on_parent_start(&mut self) {}

    /// When the node needs its next tick, if no event comes first. A
    /// [scheduled](crate::Tree::tick_scheduled) tick asks after each tick of the node.
    #[inline]
    fn next_tick(&self, context: &C) -> NextTick {
        NextTick::OnEvent
    }

    /// A tick, which gives nothing if the action is a function and gave an `Err`.
    #[doc(hidden)]
    #[inline]
    fn __tick<H: Hearing>(&mut self, turn: Turn, context: &mut C) -> Option<Status>
    where
        Self: Sized,
    {
        Some(match turn {
            Turn::Start => self.on_start(context),
            Turn::Resume => self.on_resume(context),
            Turn::Run => self.on_running(context),
        })
    }
}

#[diagnostic::do_not_recommend]
impl<C, R: IntoStatus, F: FnMut(&mut C) -> R> Action<C> for F {
    #[inline]
    fn on_running(&mut self, context: &mut C) -> Status {
        self(context).into_status()
    }

    #[inline]
    fn __tick<H: Hearing>(&mut self, _: Turn, context: &mut C) -> Option<Status> {
        H::unheard(self(context))
    }
}

/// A leaf that asks a question of the context `C`. It can neither write nor run.
///
/// Functions and closures from `&C` to `bool` are conditions too. For a reading that needs
/// `&mut C`, use a `Probe` node.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a condition for `{C}`",
    label = "not a condition for this tree's context",
    note = "implement `Condition<{C}>` for it, or pass a closure or function from `&{C}` to `bool`"
)]
pub trait Condition<C> {
    /// `true` succeeds and `false` fails.
    fn check(&self, context: &C) -> bool;
}

#[diagnostic::do_not_recommend]
impl<C, F: Fn(&C) -> bool> Condition<C> for F {
    #[inline]
    fn check(&self, context: &C) -> bool {
        self(context)
    }
}
