//! The memory of a `held`: for how long its reading has been true.

use super::errors::{Answer, holds};
use super::layer::Layer;
use super::notices::Notice;
use crate::Status;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Streak {
    None,
    Counting,
    /// The timer is not read again, so this outlasts the counter's range.
    LongEnough,
}

/// What this tick has made of the node so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    Not,
    Excused,
    Reached,
    /// A run above ended without it, and no later wait makes up for that.
    PassedOver,
}

/// `WAITS` is for a `WaitUntil`, which no built-in wait excuses. The timer is in the frame.
#[derive(Clone, Copy)]
pub struct Held<const WAITS: bool> {
    streak: Streak,
    seen: Seen,
}

impl<const WAITS: bool> Held<WAITS> {
    pub const NEW: Self = Self { streak: Streak::None, seen: Seen::Not };

    /// Takes a reading. If its timer is needed, says whether that starts now.
    #[inline]
    pub fn read(&mut self, reading: Answer, env: &mut impl Layer) -> Option<bool> {
        self.seen = Seen::Reached;
        let streak = self.streak;
        if holds(reading) {
            return (streak != Streak::LongEnough).then_some(streak == Streak::None);
        }
        if streak != Streak::None {
            // The reading may have taken a flag, and then the next one starts the time again.
            env.wake_now();
            self.streak = Streak::None;
        }
        None
    }

    /// Takes the counts that its timer has left.
    #[inline]
    pub fn counts(&mut self, left: u32, env: &mut impl Layer) {
        self.streak = if left == 0 { Streak::LongEnough } else { Streak::Counting };
        // At its end too, since a guard before it has yet to see what that changes.
        env.wake_in(left);
    }

    /// The reading, if it has been true for long enough.
    #[inline]
    pub fn answer(self, reading: Answer) -> Answer {
        reading.map(|_| {
            if self.streak == Streak::LongEnough { Status::Success } else { Status::Failure }
        })
    }

    #[inline]
    pub fn notice(&mut self, notice: Notice) {
        self.seen = match (notice, self.seen) {
            (Notice::WindsDown, Seen::Not) => Seen::Excused,
            (Notice::Waits, Seen::Not) if !WAITS => Seen::Excused,
            (Notice::Decided | Notice::Again, Seen::Not) => Seen::PassedOver,
            (Notice::Ticked | Notice::Again, Seen::Excused)
            | (Notice::TickEnded, Seen::Excused | Seen::Reached) => Seen::Not,
            (Notice::TickEnded, _) => return *self = Self::NEW,
            (Notice::TreeHalted | Notice::Reset, _) => return self.streak = Streak::None,
            (Notice::Suspended, _) if self.is_counting() => return self.streak = Streak::None,
            _ => return,
        };
    }

    /// Whether its timer decides the next tick.
    pub fn is_counting(self) -> bool {
        self.streak == Streak::Counting
    }

    /// What a snapshot has of it: 1 if its time has ended.
    pub fn saved(self) -> u32 {
        (self.streak == Streak::LongEnough).into()
    }

    pub fn restored(saved: u32) -> Self {
        Self { streak: if saved == 0 { Streak::None } else { Streak::LongEnough }, ..Self::NEW }
    }

    /// All that it keeps between ticks.
    pub fn key(self) -> u8 {
        self.streak as u8
    }
}
