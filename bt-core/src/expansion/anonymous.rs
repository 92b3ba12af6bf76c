//! The type of an anonymous tree.

use core::marker::PhantomData;
use core::pin::Pin;

use crate::engine::frame::Clocked;
use crate::engine::root::{Drive, Layout, Root, Rooted, Top};
use crate::outline::shape::{Row, Table};
use crate::{Clock, Node};

/// An anonymous tree's parameters: none but its context `C`, its table of labels `T`, and in `K`
/// whether the context has a clock.
pub struct Unnamed<C, T, K>(pub(super) PhantomData<fn(&mut C, T, K)>);

/// Lets an anonymous tree start with a label, and still be one expression.
pub struct Expression;

impl Expression {
    #[inline(always)]
    #[allow(clippy::unused_self)]
    pub fn of<T>(self, tree: T) -> T {
        tree
    }
}

pub struct HasClock;
pub struct NoClock;

impl<C: Clock, T> Clocked<C> for Unnamed<C, T, HasClock> {
    const HZ: u32 = C::HZ;
}

impl<C, T> Clocked<C> for Unnamed<C, T, NoClock> {
    const HZ: u32 = 0;
}

impl<C, T: Table, K> Table for Unnamed<C, T, K> {
    const ROWS: &'static [Row] = T::ROWS;
}

#[diagnostic::do_not_recommend]
impl<C, T, K, F, N> Rooted for Root<Unnamed<C, T, K>, F, N>
where
    Self: Layout + Top,
{
    type Layout = Self;

    #[inline(always)]
    fn __top(&self) -> &impl Top {
        self
    }

    #[inline(always)]
    fn __top_mut(self: Pin<&mut Self>) -> Pin<&mut impl Top> {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<C, T, K, F, N> Node<C> for Root<Unnamed<C, T, K>, F, N>
where
    Self: Layout + Drive<C>,
{
    #[inline(always)]
    fn __drive<'a>(self: Pin<&'a mut Self>) -> Pin<&'a mut impl Drive<C>>
    where
        C: 'a,
    {
        self
    }
}
