//! Turns the live slots of one tree's frame into numbers, and back.
//!
//! `bt!` writes one walk for both directions: each call takes a slot's value, and gives the one that
//! the slot is to have. A call for a node that does not run takes no number. Lanes come before the
//! nodes in them, and say which of those run.

use core::num::NonZeroU32;
use core::time::Duration;

use super::{Made, RestoreError, Saved};
use crate::outline::shape::{Link, index_of};
use crate::runtime::counts::Wide;
use crate::runtime::marks::Mark;
use crate::runtime::pass::LONGEST_SLEEP;
use crate::runtime::phases::{Book, Phase};

/// Room for all the numbers that one tree can have.
#[derive(Clone)]
pub struct Record<const N: usize>(pub(super) [u32; N]);

impl<const N: usize> Record<N> {
    pub const EMPTY: Self = Self([0; N]);
}

/// A place is its node's row times this, plus where at that node it is.
const PLACES_AT_A_NODE: usize = 8;
/// At those before it, the node has yet to start.
const FIRST_REST: usize = 2;

pub struct Codec<'a> {
    words: core::slice::IterMut<'a, u32>,
    book: Book<'a>,
    links: &'static [Link],
    skips: &'static [usize],
    /// When it loads: the counts that have passed.
    passed: Option<u64>,
    error: Option<RestoreError>,
    owes_a_wind_down: bool,
}

impl<'a> Codec<'a> {
    /// It loads if it is given the time that has `passed` and the rate of the tree's clock.
    #[inline]
    pub fn new<const N: usize>(
        record: &'a mut Record<N>,
        book: Book<'a>,
        (links, skips): (&'static [Link], &'static [usize]),
        passed: Option<(Duration, u32)>,
    ) -> Self {
        let (words, passed) = (record.0.iter_mut(), passed.map(|(time, hz)| counts(time, hz)));
        Self { words, book, links, skips, passed, error: None, owes_a_wind_down: false }
    }

    /// Says whether a wind-down is owed in the tree.
    ///
    /// # Errors
    /// The first that it met.
    pub fn finish(&mut self) -> Result<bool, RestoreError> {
        let is_used_up = self.words.all(|word| *word == 0);
        self.require(is_used_up);
        self.error.map_or(Ok(self.owes_a_wind_down), Err)
    }

    fn require(&mut self, holds: bool) {
        if !holds {
            self.fail(RestoreError::OutOfRange);
        }
    }

    fn fail(&mut self, error: RestoreError) {
        self.error = self.error.or(Some(error));
    }

    #[inline(never)]
    fn phase(&mut self, row: usize, new: Option<Phase>) -> Phase {
        let subtrees_before = self.links.get(row).map_or(0, |link| link.1);
        self.book.swap(index_of(row, subtrees_before.into(), self.skips), new)
    }

    /// The root's row stands for what is kept between runs.
    pub fn runs(&mut self, row: usize) -> bool {
        row == 0 || self.phase(row, None) != Phase::Plain
    }

    /// Calls `visit` on the rows above this one, but for the root's, and on the row itself.
    fn down_to(&mut self, row: usize, visit: &mut dyn FnMut(&mut Self, usize)) {
        for (above, &(end, _)) in self.links.iter().enumerate().skip(1).take(row) {
            if usize::from(end) > row {
                visit(self, above);
            }
        }
    }

    #[inline(never)]
    pub fn number(&mut self, row: usize, value: u32, most: u32) -> u32 {
        let Some(word) = self.runs(row).then(|| self.words.next()).flatten() else { return value };
        if self.passed.is_none() {
            *word = value;
        }
        let value = *word;
        self.require(value <= most);
        value
    }

    /// The runs that are left, which are at least one.
    pub fn count(&mut self, row: usize, value: u32, most: u32) -> u32 {
        self.number(row, value.wrapping_sub(1), most.wrapping_sub(1)).wrapping_add(1)
    }

    #[allow(clippy::cast_possible_truncation, reason = "it takes the halves")]
    pub fn long(&mut self, row: usize, value: u64) -> u64 {
        let low = self.number(row, value as u32, u32::MAX);
        u64::from(self.number(row, (value >> 32) as u32, u32::MAX)) << 32 | u64::from(low)
    }

    /// The same as `count`, for one that is not a literal.
    pub fn wide_count(&mut self, row: usize, value: Wide) -> Wide {
        if !self.runs(row) {
            return value;
        }
        let count = Wide::try_from(self.long(row, value.try_into().unwrap_or(0))).unwrap_or(0);
        self.require(count != 0);
        count
    }

    /// A timer that stands still, as the counts that have passed.
    #[inline(never)]
    pub fn timer(&mut self, row: usize, elapsed: u32) -> u32 {
        let elapsed = self.number(row, elapsed, u32::MAX);
        let passed = self.passed_for(row).try_into().unwrap_or(u32::MAX);
        // No constant time is longer, and the timer must not wrap before it is read.
        elapsed.saturating_add(passed).min(elapsed.max(LONGEST_SLEEP))
    }

    /// The same for one that counts down from what is `left`.
    pub fn long_timer(&mut self, row: usize, elapsed: &mut u32, left: &mut u64) {
        let (passed, before) = (self.passed_for(row), self.long(row, *left));
        let late = passed.saturating_sub(before).try_into().unwrap_or(u32::MAX);
        *left = before.saturating_sub(passed);
        *elapsed = self.number(row, *elapsed, u32::MAX);
        *elapsed = elapsed.saturating_add(late).min(LONGEST_SLEEP.max(*elapsed));
    }

    fn passed_for(&mut self, row: usize) -> u64 {
        let stands_still = matches!(self.phase(row, None), Phase::Plain | Phase::Suspended);
        self.passed.filter(|_| !stands_still).unwrap_or(0)
    }

    /// A slot that has one of these `marks`, as its index among them.
    pub fn choice(&mut self, mark: Mark, marks: &[u16]) -> Mark {
        let index = marks.iter().position(|&own| usize::from(own) == mark).unwrap_or(0);
        let index = self.index(0, index);
        self.require(index < marks.len());
        marks.get(index).map_or(0, |&mark| mark.into())
    }

    #[allow(clippy::cast_possible_truncation, reason = "a tree has fewer than 2¹⁶ places")]
    fn index(&mut self, row: usize, index: usize) -> usize {
        self.number(row, index as u32, u16::MAX.into()) as usize
    }

    /// The lane of a child of the node in the row `parent`. `places` has one for each mark. After a
    /// place at a node comes the row from which on the nodes are suspended, or zero.
    #[inline(never)]
    pub fn lane(&mut self, parent: usize, mark: Mark, places: &[u16]) -> Mark {
        if !self.runs(parent) {
            return mark;
        }
        let place = self.index(parent, places.get(mark).map_or(0, |&place| place.into()));
        let Some(mark) = places.iter().position(|&own| usize::from(own) == place) else {
            self.require(false);
            return 0;
        };
        let row = place / PLACES_AT_A_NODE;
        if row == 0 {
            return mark;
        }
        let has_started = |above| above != row || place % PLACES_AT_A_NODE >= FIRST_REST;
        let (loads, mut suspended) = (self.passed.is_some(), 0);
        self.down_to(row, &mut |codec, above| match codec.phase(above, None) {
            Phase::Suspended if suspended == 0 => suspended = above,
            // It runs, and the snapshot's walk has not come to it.
            Phase::Plain if has_started(above) => codec.require(loads),
            _ => {}
        });
        let (suspended, mut phase) = (self.index(parent, suspended), Phase::Restored);
        self.down_to(row, &mut |codec, above| {
            if above == suspended || codec.phase(above, None) == Phase::Suspended {
                phase = Phase::Suspended;
            }
            if has_started(above) && !codec.runs(above) {
                codec.phase(above, Some(phase));
            }
        });
        self.require(suspended == 0 || phase == Phase::Suspended);
        mark
    }

    /// The node in this row has a wind-down, in it or in its subtree.
    #[inline(never)]
    pub fn winds_down(&mut self, row: usize) {
        if !matches!(self.phase(row, None), Phase::Plain | Phase::Suspended) {
            self.owes_a_wind_down = true;
            self.down_to(row, &mut |codec, above| {
                codec.phase(above, Some(Phase::RestoredAboveAWindDown));
            });
        }
    }

    /// Takes what loading the subtree in this row gave.
    #[inline(never)]
    pub fn subtree(&mut self, row: usize, loaded: Result<bool, RestoreError>) {
        match loaded {
            Ok(true) => self.winds_down(row),
            Ok(false) => {}
            Err(error) => self.fail(error),
        }
    }

    /// A local, which is there exactly while its node runs.
    #[inline]
    pub fn local<'s, T>(&mut self, row: usize, saved: &'s Option<T>) -> Option<&'s T> {
        let runs = self.runs(row);
        self.require(runs == saved.is_some());
        saved.as_ref().filter(|_| runs)
    }

    /// The same for a subtree that is made at its start.
    #[inline]
    pub fn made<T: Saved>(&mut self, row: usize, saved: &Made<T>, passed: Duration) -> Option<T> {
        let (parts, state) = self.local(row, saved)?;
        let mut tree = T::assemble(parts, state);
        self.subtree(row, tree.load(state, passed));
        Some(tree)
    }
}

/// Rounds down, so that no timer ends early.
#[inline]
fn counts(time: Duration, hz: u32) -> u64 {
    const NANOS: u32 = 1_000_000_000;
    let nanos_a_count = NonZeroU32::new(NANOS.checked_div(hz).unwrap_or(0));
    // The first way spares a small chip the code for a long division.
    let share = match nanos_a_count.filter(|nanos| nanos.get() * hz == NANOS) {
        Some(nanos) => (time.subsec_nanos() / nanos).into(),
        None => u64::from(time.subsec_nanos()) * u64::from(hz) / u64::from(NANOS),
    };
    time.as_secs().saturating_mul(hz.into()).saturating_add(share)
}
