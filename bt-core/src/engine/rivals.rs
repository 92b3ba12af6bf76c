//! `halt_first`: the later children that a command must displace before it starts.

use core::cell::Cell;

use super::channel::{Alarm, Listener};
use super::env::{Env, Outside};
use super::four::Four;
use super::frame::{Home, Setting};
use super::mark::{IDLE, Mark};
use super::siblings::{Halt, Nil, Siblings};

/// A chain with a link for each `halt_first` node above, innermost first.
pub trait Rivals<S: Setting>: Sized {
    /// Whether any of them can run.
    const ANY: bool;

    /// Halts them. False if one is winding down.
    fn preempt(
        &mut self,
        home: Home<'_, S>,
        outside: Outside<'_, S::Context, impl Listener, impl Alarm>,
    ) -> bool;

    /// The same rivals, for a subtree of the tree `home`.
    #[inline(always)]
    fn for_subtree<'a, Inner: Setting<Context = S::Context>>(
        &'a mut self,
        home: Home<'a, S>,
    ) -> impl Rivals<Inner> {
        InOuterTree { rivals: self, home }
    }
}

pub struct NoRivals;

impl<S: Setting> Rivals<S> for NoRivals {
    const ANY: bool = false;

    #[inline(always)]
    fn preempt(
        &mut self,
        _: Home<'_, S>,
        _: Outside<'_, S::Context, impl Listener, impl Alarm>,
    ) -> bool {
        true
    }

    // With one type for all, a subtree that is embedded twice has its code once.
    #[inline(always)]
    fn for_subtree<'a, Inner: Setting<Context = S::Context>>(
        &'a mut self,
        _: Home<'a, S>,
    ) -> impl Rivals<Inner> {
        Self
    }
}

impl<S: Setting, R: Rivals<S>> Rivals<S> for &mut R {
    const ANY: bool = R::ANY;

    #[inline(always)]
    fn preempt(
        &mut self,
        home: Home<'_, S>,
        outside: Outside<'_, S::Context, impl Listener, impl Alarm>,
    ) -> bool {
        R::preempt(self, home, outside)
    }

    #[inline(always)]
    fn for_subtree<'a, Inner: Setting<Context = S::Context>>(
        &'a mut self,
        home: Home<'a, S>,
    ) -> impl Rivals<Inner> {
        R::for_subtree::<Inner>(self, home)
    }
}

struct InOuterTree<'a, Outer: Setting, R> {
    rivals: &'a mut R,
    home: Home<'a, Outer>,
}

impl<Outer: Setting, S: Setting<Context = Outer::Context>, R: Rivals<Outer>> Rivals<S>
    for InOuterTree<'_, Outer, R>
{
    const ANY: bool = R::ANY;

    #[inline(always)]
    fn preempt(
        &mut self,
        _: Home<'_, S>,
        outside: Outside<'_, S::Context, impl Listener, impl Alarm>,
    ) -> bool {
        self.rivals.preempt(self.home.reborrow(), outside)
    }
}

/// The mark at which a reactive node rested before this tick, until that child is halted.
pub type Incumbent = Cell<Mark>;

/// The siblings after the child that is being ticked.
pub(super) struct Later<'a, B, D, E, R> {
    pub siblings: Four<'a, Nil, B, D, E>,
    pub id: usize,
    pub incumbent: &'a Incumbent,
    pub outer: &'a mut R,
}

impl<S, B, D, E, R> Rivals<S> for Later<'_, B, D, E, R>
where
    S: Setting,
    B: Siblings<S>,
    D: Siblings<S>,
    E: Siblings<S>,
    R: Rivals<S>,
{
    const ANY: bool = Four::<Nil, B, D, E>::FACTS.can_run() || R::ANY;

    #[inline]
    fn preempt(
        &mut self,
        home: Home<'_, S>,
        outside: Outside<'_, S::Context, impl Listener, impl Alarm>,
    ) -> bool {
        let mut env = Env { home, source: outside, rivals: NoRivals };
        let mark = self.incumbent.get();
        if Four::<Nil, B, D, E>::has_mark(mark) {
            self.incumbent.set(IDLE);
            self.siblings.halt_in_tick(Halt::gracefully(mark), self.id, &mut env);
            self.siblings.wind_down(IDLE, self.id, &mut env);
            env.alarm().wake_now();
        }
        let is_clear = !self.siblings.winds_down(IDLE, env.home.slots());
        self.outer.preempt(env.home, env.source) && is_clear
    }
}
