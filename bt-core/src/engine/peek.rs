//! Questions to the four fields of a group or a branch, which need no more than `&`.

use super::mark::Mark;
use super::siblings::Structure;
use super::slots::{Live, Store};

pub(super) struct Peek<'a, A, B, D, E>(pub &'a A, pub &'a B, pub &'a D, pub &'a E);

impl<A: Structure, B: Structure, D: Structure, E: Structure> Peek<'_, A, B, D, E> {
    #[inline(always)]
    pub(super) fn is_active(&self, index: usize, mark: Mark, slots: &impl Store) -> bool {
        let (front, before_e) = (A::LEN + B::LEN, A::LEN + B::LEN + D::LEN);
        if D::LEN == 0 || index < front {
            if B::LEN == 0 || index < A::LEN {
                self.0.is_active(index, mark, slots)
            } else {
                self.1.is_active(index - A::LEN, mark, slots)
            }
        } else if E::LEN == 0 || index < before_e {
            self.2.is_active(index - front, mark, slots)
        } else {
            self.3.is_active(index - before_e, mark, slots)
        }
    }

    #[inline(always)]
    pub(super) fn winds_down(&self, mark: Mark, slots: &impl Store) -> bool {
        self.0.winds_down(mark, slots)
            || self.1.winds_down(mark, slots)
            || self.2.winds_down(mark, slots)
            || self.3.winds_down(mark, slots)
    }

    #[inline(always)]
    pub(super) fn is_held_back(&self, mark: Mark) -> bool {
        self.0.is_held_back(mark)
            || self.1.is_held_back(mark)
            || self.2.is_held_back(mark)
            || self.3.is_held_back(mark)
    }

    #[inline(always)]
    pub(super) fn close_lanes(&self, from: usize, slots: &mut impl Store) {
        self.0.close_lanes(from, slots);
        self.1.close_lanes(from.saturating_sub(A::LEN), slots);
        self.2.close_lanes(from.saturating_sub(A::LEN + B::LEN), slots);
        self.3.close_lanes(from.saturating_sub(A::LEN + B::LEN + D::LEN), slots);
    }

    #[inline(always)]
    pub(super) fn has_running_subtree(&self) -> bool {
        self.0.has_running_subtree()
            || self.1.has_running_subtree()
            || self.2.has_running_subtree()
            || self.3.has_running_subtree()
    }

    pub(super) fn keep_live(&self, mark: Mark, live: &mut Live<'_, impl Store>) {
        self.0.keep_live(mark, live);
        self.1.keep_live(mark, live);
        self.2.keep_live(mark, live);
        self.3.keep_live(mark, live);
    }
}
