//! Children are stored four to a struct, and a field that needs more holds a
//! [`Group`](super::group::Group).
//!
//! That gives straight-line code going forward, and a search to resume or halt. One struct a level
//! is also what keeps deep trees inside rustc's recursion limit.

use core::ops::ControlFlow::{self, Continue};
use core::pin::Pin;

use super::channel::{Alarm, Listener};
use super::env::{Env, Outside, Plain, Source};
use super::frame::{Home, Setting};
use super::mark::{Mark, Outcome};
use super::passes::Pass;
use super::peek::Peek;
use super::rivals::{Incumbent, Later, Rivals};
use super::siblings::{At, Facts, Halt, Nil, Notice, Siblings, Structure};
use super::slots::Store;

/// More nodes than this in one function make the optimiser slow, and its branches long.
const NODES_IN_A_FUNCTION: usize = 96;
/// Fewer are not worth a call.
const NODES_WORTH_A_CALL: usize = 12;
/// Up to this many marks, a halt asks every node: searching would cost more code than it saves.
pub(super) const FEW_MARKS: usize = 24;
/// The same for leaves, which the optimiser finds through a table.
const MARKS_IN_A_TABLE: usize = 128;

/// The facts of four fields. It is a function, since each constant on the way down a tree would
/// take a step of rustc's recursion limit.
pub(super) const fn facts(fields: [Facts; 4]) -> Facts {
    let mut all = fields[0].then(fields[1]).then(fields[2]).then(fields[3]);
    let (all_inlined, mut rest) = (all.weight, fields.as_slice());
    while let [field, later @ ..] = rest {
        if is_called(*field, all_inlined) && !all.are_flat() {
            all.weight -= field.weight - 1;
        }
        rest = later;
    }
    all
}

/// Whether a field's code goes into a function of its own.
const fn is_called(field: Facts, all_inlined: usize) -> bool {
    all_inlined > NODES_IN_A_FUNCTION && field.weight >= NODES_WORTH_A_CALL
}

/// The four fields of a group or a [`Branch`](super::branch::Branch), to tick or halt.
pub struct Four<'a, A, B, D, E> {
    pub(super) a: Pin<&'a mut A>,
    pub(super) b: Pin<&'a mut B>,
    pub(super) d: Pin<&'a mut D>,
    pub(super) e: Pin<&'a mut E>,
}

/// The [`Four`] of a projected struct.
macro_rules! four {
    ($this:expr) => {{
        let this = $this;
        Four { a: this.a, b: this.b, d: this.d, e: this.e }
    }};
}

pub(super) use four;

/// Does something for each field, with the number of nodes before it.
macro_rules! each {
    ($four:ident, |$field:ident, $offset:pat_param| $body:expr) => {
        each!(@ $four.a, A, 0, $field, $offset, $body);
        each!(@ $four.b, B, A::NODES, $field, $offset, $body);
        each!(@ $four.d, D, Self::NODES_BEFORE_D, $field, $offset, $body);
        each!(@ $four.e, E, Self::NODES_BEFORE_E, $field, $offset, $body);
    };
    (@ $place:expr, $type:ident, $before:expr, $field:ident, $offset:pat_param, $body:expr) => {
        if $type::LEN != 0 {
            let ($field, $offset) = ($place.as_mut(), $before);
            $body;
        }
    };
}

impl<A: Structure, B: Structure, D: Structure, E: Structure> Four<'_, A, B, D, E> {
    pub(super) const FACTS: Facts = facts([A::FACTS, B::FACTS, D::FACTS, E::FACTS]);

    const FIRST: Mark = Self::FACTS.first;
    const END: Mark = Self::FACTS.end;
    pub(super) const HAS_WIND_DOWNS: bool = Self::FACTS.has.wind_downs;
    pub(super) const NODES_BEFORE_D: usize = A::NODES + B::NODES;
    const NODES_BEFORE_E: usize = A::NODES + B::NODES + D::NODES;

    const ARE_FLAT: bool = Self::FACTS.are_flat();
    /// Whether a halt asks every node, or else searches.
    pub(super) const ASKS_ALL: bool =
        Self::END - Self::FIRST <= if Self::ARE_FLAT { MARKS_IN_A_TABLE } else { FEW_MARKS };

    const ALL_INLINED: usize =
        A::FACTS.weight + B::FACTS.weight + D::FACTS.weight + E::FACTS.weight;

    #[inline(always)]
    pub(super) fn has_mark(mark: Mark) -> bool {
        mark.wrapping_sub(Self::FIRST) < Self::END - Self::FIRST
    }

    #[inline(always)]
    pub(super) fn open_lanes(starts_all: bool, slots: &mut impl Store) {
        A::open_lanes(starts_all, slots);
        B::open_lanes(starts_all, slots);
        D::open_lanes(starts_all, slots);
        E::open_lanes(starts_all, slots);
    }

    #[inline(always)]
    pub(super) fn has_open_lane(slots: &impl Store) -> bool {
        // Without branches, so that lanes in one byte take one test.
        A::has_open_lane(slots)
            | B::has_open_lane(slots)
            | D::has_open_lane(slots)
            | E::has_open_lane(slots)
    }

    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Four<'_, A, B, D, E> {
        Four { a: self.a.as_mut(), b: self.b.as_mut(), d: self.d.as_mut(), e: self.e.as_mut() }
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> Peek<'_, A, B, D, E> {
        Peek(&self.a, &self.b, &self.d, &self.e)
    }

    #[inline(always)]
    pub(super) fn winds_down(&self, mark: Mark, slots: &impl Store) -> bool {
        Self::HAS_WIND_DOWNS && self.peek().winds_down(mark, slots)
    }

    #[inline(always)]
    pub(super) fn notice(&mut self, notice: Notice) {
        if const { Self::FACTS.has.notices } {
            each!(self, |field, _| field.notice(notice));
        }
    }
}

impl At {
    #[inline(always)]
    fn after<N: Structure>(self) -> Self {
        Self { index: self.index + N::LEN, id: self.id + N::NODES }
    }
}

/// The methods of [`Siblings`].
impl<A, B, D, E> Four<'_, A, B, D, E> {
    #[cfg_attr(merge_ticks, inline(always))]
    pub(super) fn walk<S: Setting, P: Pass<S>>(
        &mut self,
        pass: &mut P,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome>
    where
        A: Siblings<S>,
        B: Siblings<S>,
        D: Siblings<S>,
        E: Siblings<S>,
    {
        macro_rules! walk {
            ($field:ident: $type:ident, $at:expr) => {
                // A call would double the cost of resuming a plain series of leaves.
                if const { is_called($type::FACTS, Self::ALL_INLINED) && !(Self::ARE_FLAT && P::RESUMES) } {
                    walk_in_own_function(self.$field.as_mut(), pass, $at, env)?;
                } else if $type::LEN != 0 {
                    self.$field.as_mut().walk(pass, $at, env)?;
                }
            };
        }
        let at_b = at.after::<A>();
        let at_d = at_b.after::<B>();
        let at_e = at_d.after::<D>();
        if D::LEN == 0 || !pass.skips(at_d.index, B::END) {
            if B::LEN == 0 || !pass.skips(at_b.index, A::END) {
                walk!(a: A, at);
            }
            walk!(b: B, at_b);
        }
        if E::LEN == 0 || !pass.skips(at_e.index, D::END) {
            walk!(d: D, at_d);
        }
        walk!(e: E, at_e);
        Continue(())
    }

    #[cfg_attr(merge_ticks, inline(always))]
    pub(super) fn walk_preempting<S: Setting>(
        &mut self,
        pass: &mut impl Pass<S>,
        incumbent: &Incumbent,
        at: At,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) -> ControlFlow<Outcome>
    where
        A: Siblings<S>,
        B: Siblings<S>,
        D: Siblings<S>,
        E: Siblings<S>,
    {
        macro_rules! walk {
            ($field:ident: $type:ident, $at:ident, before $b:expr, $d:expr, $e:expr) => {
                if $type::LEN != 0 {
                    let mut no_a = Nil;
                    let siblings = Four { a: Pin::new(&mut no_a), b: $b, d: $d, e: $e };
                    let id = $at.id + $type::NODES;
                    let rivals = Later { siblings, id, incumbent, outer: &mut env.rivals };
                    let (home, source) = (env.home.reborrow(), env.source.reborrow());
                    let env = &mut Env { home, source, rivals };
                    self.$field.as_mut().walk_preempting(pass, incumbent, $at, env)?;
                }
            };
        }
        let at_b = at.after::<A>();
        let at_d = at_b.after::<B>();
        let (mut no_b, mut no_d) = (Nil, Nil);
        walk!(a: A, at, before self.b.as_mut(), self.d.as_mut(), self.e.as_mut());
        walk!(b: B, at_b, before Pin::new(&mut no_b), self.d.as_mut(), self.e.as_mut());
        walk!(d: D, at_d, before Pin::new(&mut no_b), Pin::new(&mut no_d), self.e.as_mut());
        self.e.as_mut().walk_preempting(pass, incumbent, at_d.after::<D>(), env)
    }
}

/// Implements the methods of [`Siblings`] that treat all four alike.
macro_rules! for_all_four {
    ($($(#[$doc:meta])* fn $name:ident<$setting:ident>($($inputs:tt)*) $body:block)*) => {
        impl<A, B, D, E> Four<'_, A, B, D, E> {$(
            $(#[$doc])*
            #[cfg_attr(merge_ticks, inline(always))]
            pub(super) fn $name<$setting: Setting>($($inputs)*)
            where
                A: Siblings<$setting>,
                B: Siblings<$setting>,
                D: Siblings<$setting>,
                E: Siblings<$setting>,
            $body
        )*}
    };
}

for_all_four! {
    fn halt<S>(
        &mut self,
        halt: Halt,
        id: usize,
        home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        if listener.listens() {
            let Four { a, b, d, e } = self.reborrow();
            halt_in_shared_function(a, b, d, e, halt, id, home, context, listener);
        } else {
            self.halt_each(halt, id, home, context, listener);
        }
    }

    fn halt_each<S>(
        &mut self,
        halt: Halt,
        id: usize,
        mut home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        // Among many marks, two comparisons find the one field that can be running.
        let searches = const { E::LEN != 0 && !Self::HAS_WIND_DOWNS && !Self::ASKS_ALL };
        if !searches {
            each!(self, |field, offset| {
                field.halt(halt, id + offset, home.reborrow(), context, listener);
            });
        } else if halt.mark < B::END {
            if halt.mark < A::END {
                self.a.as_mut().halt(halt, id, home, context, listener);
            } else {
                self.b.as_mut().halt(halt, id + A::NODES, home, context, listener);
            }
        } else if halt.mark < D::END {
            self.d.as_mut().halt(halt, id + Self::NODES_BEFORE_D, home, context, listener);
        } else {
            self.e.as_mut().halt(halt, id + Self::NODES_BEFORE_E, home, context, listener);
        }
    }

    fn halt_in_tick<S>(
        &mut self,
        halt: Halt,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) {
        let Outside { context, channel } = env.source.outside();
        self.halt(halt, id, env.home.reborrow(), context, channel.listener);
    }

    /// For a reactive node. Nothing comes before its first child, so no code is spent on that one,
    /// unless all four share their code anyway.
    fn halt_after_first<S>(
        &mut self,
        mark: Mark,
        id: usize,
        env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
    ) {
        if A::LEN == 1 && !env.listener().listens() {
            let (b, d, e) = (self.b.as_mut(), self.d.as_mut(), self.e.as_mut());
            let (mut no_a, id) = (Nil, id + A::NODES);
            Four { a: Pin::new(&mut no_a), b, d, e }.halt_in_tick(Halt::gracefully(mark), id, env);
        } else {
            self.halt_in_tick(Halt::gracefully(mark), id, env);
        }
    }

    fn wind_down<S>(
        &mut self,
        mark: Mark,
        id: usize,
        env: &mut Plain<'_, S, impl Listener, impl Alarm>,
    ) {
        if Self::HAS_WIND_DOWNS {
            each!(self, |field, offset| wind_down(field, mark, id + offset, env));
        }
    }

    fn halt_strays<S>(
        &mut self,
        id: usize,
        mut home: Home<'_, S>,
        context: &mut S::Context,
        listener: &mut impl Listener,
    ) {
        if const { Self::FACTS.has.subtrees } {
            each!(self, |field, offset| {
                field.halt_strays(id + offset, home.reborrow(), context, listener);
            });
        }
    }

    fn reset<S>(&mut self, params: &S::Params) {
        each!(self, |field, _| field.reset(params));
    }

    fn parent_starts<S>(&mut self) {
        each!(self, |field, _| Siblings::<S>::parent_starts(field));
    }
}

#[inline(always)]
fn wind_down<S: Setting, N: Siblings<S>>(
    siblings: Pin<&mut N>,
    mark: Mark,
    id: usize,
    env: &mut Plain<'_, S, impl Listener, impl Alarm>,
) {
    if N::HAS_WIND_DOWNS {
        siblings.wind_down(mark, id, env);
    }
}

#[inline(never)]
fn walk_in_own_function<S: Setting>(
    siblings: Pin<&mut impl Siblings<S>>,
    pass: &mut impl Pass<S>,
    at: At,
    env: &mut Env<'_, S, impl Source<S::Context>, impl Rivals<S>>,
) -> ControlFlow<Outcome> {
    siblings.walk(pass, at, env)
}

/// With events a halt is long. Without `inline`, the places that halt these siblings share it.
#[allow(clippy::too_many_arguments, reason = "a `Four` would have to be in memory")]
fn halt_in_shared_function<S: Setting>(
    a: Pin<&mut impl Siblings<S>>,
    b: Pin<&mut impl Siblings<S>>,
    d: Pin<&mut impl Siblings<S>>,
    e: Pin<&mut impl Siblings<S>>,
    halt: Halt,
    id: usize,
    home: Home<'_, S>,
    context: &mut S::Context,
    listener: &mut impl Listener,
) {
    Four { a, b, d, e }.halt_each(halt, id, home, context, listener);
}
