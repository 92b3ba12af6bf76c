//! What a tick carries down the tree.

use super::channel::{Alarm, Channel, Listener};
use super::frame::{Home, Setting};
use super::rivals::{NoRivals, Rivals};

/// Everything that a node's tick needs beside its mark.
pub struct Env<'a, S: Setting, X, R> {
    pub(super) home: Home<'a, S>,
    pub(super) source: X,
    pub(super) rivals: R,
}

/// An environment in which nothing is preempted or held back.
pub type Plain<'a, S, L, A> = Env<'a, S, Outside<'a, <S as Setting>::Context, L, A>, NoRivals>;

impl<S: Setting, X: Source<S::Context>, R: Rivals<S>> Env<'_, S, X, R> {
    #[inline(always)]
    pub(super) fn plain(&mut self) -> Plain<'_, S, X::Listener, X::Alarm> {
        Env { home: self.home.reborrow(), source: self.source.outside(), rivals: NoRivals }
    }

    #[cfg_attr(merge_ticks, inline(always))]
    pub(super) fn listener(&mut self) -> &mut X::Listener {
        self.source.channel().listener
    }

    #[inline(always)]
    pub(super) fn alarm(&mut self) -> &mut X::Alarm {
        self.source.channel().alarm
    }

    #[inline(always)]
    pub(super) fn slots_mut(&mut self) -> &mut S::Slots {
        self.home.reborrow().into_slots()
    }

    #[inline(always)]
    #[allow(clippy::unused_self)]
    pub(super) const fn has_rivals(&self) -> bool {
        R::ANY || X::HIDES_RIVALS
    }

    #[inline(always)]
    pub(super) fn is_scheduled(&mut self) -> bool {
        self.alarm().deadline().is_some()
    }

    /// A command wants to start: halts the children that `halt_first` nodes above would displace.
    /// False if one of them is winding down, so that the command is held back.
    #[cfg_attr(merge_ticks, inline(always))]
    pub(super) fn preempt(&mut self) -> bool {
        let is_clear = !R::ANY || self.rivals.preempt(self.home.reborrow(), self.source.outside());
        self.source.preempt() && is_clear
    }
}

/// Gives the context and the channel.
///
/// Nodes ask for the context at each use and never hold it across a child's tick, because
/// [`preempt`](Self::preempt) needs the whole context even inside a subtree on a part of it.
pub trait Source<C> {
    type Listener: Listener;
    type Alarm: Alarm;

    /// Whether there are [`Rivals`] beyond such a subtree.
    const HIDES_RIVALS: bool;

    fn outside(&mut self) -> Outside<'_, C, Self::Listener, Self::Alarm>;
    fn channel(&mut self) -> Channel<'_, Self::Listener, Self::Alarm>;
    /// [`Rivals::preempt`] for those.
    fn preempt(&mut self) -> bool;
    fn reborrow(&mut self) -> impl Source<C, Listener = Self::Listener, Alarm = Self::Alarm>;
}

/// The context and the channel themselves.
pub struct Outside<'a, C, L, A> {
    pub(super) context: &'a mut C,
    pub(super) channel: Channel<'a, L, A>,
}

impl<C, L: Listener, A: Alarm> Source<C> for Outside<'_, C, L, A> {
    type Listener = L;
    type Alarm = A;

    const HIDES_RIVALS: bool = false;

    #[inline(always)]
    fn outside(&mut self) -> Outside<'_, C, L, A> {
        Outside { context: self.context, channel: self.channel.reborrow() }
    }

    #[inline(always)]
    fn channel(&mut self) -> Channel<'_, L, A> {
        self.channel.reborrow()
    }

    #[inline(always)]
    fn preempt(&mut self) -> bool {
        true
    }

    #[inline(always)]
    fn reborrow(&mut self) -> impl Source<C, Listener = L, Alarm = A> {
        self.outside()
    }
}

/// The source of a subtree on a part of the context. It picks the part anew at each use.
pub struct Picked<'a, 'tree, S: Setting, X, R, F> {
    pub(super) outer: &'a mut Env<'tree, S, X, R>,
    pub(super) lens: &'a mut F,
}

impl<S, X, R, F, Part> Source<Part> for Picked<'_, '_, S, X, R, F>
where
    S: Setting,
    X: Source<S::Context>,
    R: Rivals<S>,
    F: FnMut(&mut S::Context) -> &mut Part,
{
    type Listener = X::Listener;
    type Alarm = X::Alarm;

    const HIDES_RIVALS: bool = R::ANY || X::HIDES_RIVALS;

    #[inline(always)]
    fn outside(&mut self) -> Outside<'_, Part, X::Listener, X::Alarm> {
        let Outside { context, channel } = self.outer.source.outside();
        Outside { context: (self.lens)(context), channel }
    }

    #[inline(always)]
    fn channel(&mut self) -> Channel<'_, X::Listener, X::Alarm> {
        self.outer.source.channel()
    }

    #[inline(always)]
    fn preempt(&mut self) -> bool {
        self.outer.preempt()
    }

    #[inline(always)]
    fn reborrow(&mut self) -> impl Source<Part, Listener = X::Listener, Alarm = X::Alarm> {
        Picked { outer: self.outer, lens: self.lens }
    }
}
