//! Nodes that pick one branch.

use super::place::Place;
use crate::engine::behavior::{At, Entry};
use crate::engine::branch::ControlRule;
use crate::engine::env::Env;
use crate::engine::hook::Hook;
use crate::engine::mask::{Bits, Mask};
use crate::engine::pass::Only;
use crate::engine::siblings::{Halves, Siblings};
use crate::{Observer, Status};

/// The branch that a finished first child picks, counted within the back half.
#[inline]
fn branch_for(answer: Status) -> usize {
    usize::from(answer == Status::Failure)
}

/// The front half holds the first child, and the back half the one or two branches.
pub struct IfThenElse<S> {
    place: S,
}

impl<S: Place> IfThenElse<S> {
    pub const NEW: Self = Self { place: S::FIRST };
}

impl<C, P, S: Place> ControlRule<C, P> for IfThenElse<S> {
    #[inline]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        entry: Entry,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let (branch, entry) = if entry == Entry::Start || self.place.get() == 0 {
            let answer = children.front.tick_one(0, entry, at, env);
            if answer == Status::Running {
                self.place.set(0);
                return answer;
            }
            let branch = branch_for(answer);
            if branch == B::LEN {
                return Status::Failure;
            }
            self.place.set(branch + 1);
            (branch, Entry::Start)
        } else {
            (self.place.get() - 1, Entry::Resume)
        };
        children.back.tick_one(branch, entry, at.skip(F::NODES), env)
    }

    #[inline]
    fn halt(
        &mut self,
        mut children: impl Siblings<C, P>,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        children.halt(0, Only(self.place.get()), at, context, observer);
    }
}

/// The halves are those of [`IfThenElse`]. The first child and a branch can run at once.
pub struct WhileDoElse {
    running: Bits<u8, 1>,
}

impl WhileDoElse {
    pub const NEW: Self = Self { running: Bits::EMPTY };
}

impl<C, P> ControlRule<C, P> for WhileDoElse {
    #[inline]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        _: Entry,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let answer = children.front.tick_one(0, Entry::of(self.running.contains(0)), at, env);
        if answer == Status::Running {
            self.running.set(0, true);
            return answer;
        }
        let at = at.skip(F::NODES);
        let branch = branch_for(answer);
        let other = 1 - branch;
        if other < B::LEN && self.running.contains(1 + other) {
            children.back.interrupt(Only(other), at, env);
        }
        let entry = Entry::of(self.running.contains(1 + branch));
        let status = if branch < B::LEN {
            children.back.tick_one(branch, entry, at, env)
        } else {
            Status::Failure
        };
        self.running = Bits::EMPTY;
        self.running.set(1 + branch, status == Status::Running);
        status
    }

    #[inline]
    fn halt(
        &mut self,
        mut children: impl Siblings<C, P>,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        children.halt(0, self.running, at, context, observer);
        self.running = Bits::EMPTY;
    }
}

/// `select` runs the user's `match` and gives the index of the arm.
pub struct Switch<H, S> {
    select: H,
    place: S,
}

impl<H, S: Place> Switch<H, S> {
    #[inline]
    pub const fn new(select: H) -> Self {
        Self { select, place: S::FIRST }
    }
}

impl<C, P, H: Hook<C, P, usize>, S: Place> ControlRule<C, P> for Switch<H, S> {
    #[inline]
    fn tick<F: Siblings<C, P>, B: Siblings<C, P>>(
        &mut self,
        mut entry: Entry,
        mut children: Halves<F, B>,
        at: At<'_, P>,
        env: &mut impl Env<C>,
    ) -> Status {
        let arm = self.select.call(at.params, env.context());
        if entry == Entry::Resume && arm != self.place.get() {
            children.interrupt(Only(self.place.get()), at, env);
            entry = Entry::Start;
        }
        self.place.set(arm);
        children.tick_one(arm, entry, at, env)
    }

    #[inline]
    fn halt(
        &mut self,
        mut children: impl Siblings<C, P>,
        at: At<'_, P>,
        context: &mut C,
        observer: &mut impl Observer,
    ) {
        children.halt(0, Only(self.place.get()), at, context, observer);
    }
}
