//! The children of a user's node, over the two closures that `bt!` writes for them.

use super::env::Env;
use super::own_layers::Lent;
use super::setting::Setting;
use crate::custom::Sealed;
use crate::{Child, Children, Status};

/// What a user's node asks of a child.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Tick,
    Halt,
    Reset,
}

pub struct Dispatcher<'a, S: Setting, E, Q, D, const LEN: usize> {
    frame: &'a mut S::Frame,
    env: Lent<'a, S, E>,
    is_running: Q,
    dispatch: D,
}

#[inline]
pub fn children<'a, S: Setting, E: Env<S>, Q, D, const LEN: usize>(
    frame: &'a mut S::Frame,
    env: &'a mut E,
    is_running: Q,
    dispatch: D,
) -> Dispatcher<'a, S, E, Q, D, LEN>
where
    Q: Fn(usize, &S::Frame) -> bool,
    D: FnMut(Request, usize, &mut S::Frame, &mut S::Context, &mut Lent<'a, S, E>) -> Status,
{
    Dispatcher { frame, env: Lent::new(env), is_running, dispatch }
}

impl<'a, S: Setting, E, Q, D, const LEN: usize> Dispatcher<'a, S, E, Q, D, LEN>
where
    D: FnMut(Request, usize, &mut S::Frame, &mut S::Context, &mut Lent<'a, S, E>) -> Status,
{
    #[inline]
    fn send(&mut self, request: Request, index: usize, context: &mut S::Context) -> Status {
        Self::check(index);
        (self.dispatch)(request, index, self.frame, context, &mut self.env)
    }

    #[inline]
    fn check(index: usize) {
        debug_assert!(
            index < LEN,
            "child index {index} is out of range: this node has {LEN} children"
        );
    }
}

impl<S: Setting, E, Q, D, const LEN: usize> Sealed for Dispatcher<'_, S, E, Q, D, LEN> {}

impl<'a, S: Setting, E, Q, D, const LEN: usize> Children<S::Context>
    for Dispatcher<'a, S, E, Q, D, LEN>
where
    Q: Fn(usize, &S::Frame) -> bool,
    D: FnMut(Request, usize, &mut S::Frame, &mut S::Context, &mut Lent<'a, S, E>) -> Status,
{
    #[inline]
    fn len(&self) -> usize {
        LEN
    }

    #[inline]
    fn is_running(&self, index: usize) -> bool {
        Self::check(index);
        (self.is_running)(index, self.frame)
    }

    #[inline]
    fn tick(&mut self, index: usize, context: &mut S::Context) -> Status {
        self.send(Request::Tick, index, context)
    }

    #[inline]
    fn halt(&mut self, index: usize, context: &mut S::Context) {
        _ = self.send(Request::Halt, index, context);
    }

    #[inline]
    fn reset(&mut self, index: usize, context: &mut S::Context) {
        _ = self.send(Request::Reset, index, context);
    }
}

impl<C, S: Setting<Context = C>, E, Q, D> Child<C> for Dispatcher<'_, S, E, Q, D, 1>
where
    Self: Children<C>,
{
    #[inline]
    fn is_running(&self) -> bool {
        Children::is_running(self, 0)
    }

    #[inline]
    fn tick(&mut self, context: &mut C) -> Status {
        Children::tick(self, 0, context)
    }

    #[inline]
    fn halt(&mut self, context: &mut C) {
        Children::halt(self, 0, context);
    }

    #[inline]
    fn reset(&mut self, context: &mut C) {
        Children::reset(self, 0, context);
    }
}
