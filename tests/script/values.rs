//! Locals, readings and errors that write to the journal.

use bt_core::Status::{Running, Success};
use serde::{Deserialize, Serialize};

use super::Fault;
use super::journal::{ask, is_steady, record};

/// The local of the `Let` with this number. It counts how often it was lent to be changed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Token {
    node: usize,
    touches: usize,
}

pub fn token(node: usize) -> Token {
    record("make", node, None);
    Token { node, touches: 0 }
}

pub fn try_token(node: usize) -> Result<Token, Fault> {
    let answer = ask("try", node, |answer| answer != Running);
    (answer == Success).then(|| token(node)).ok_or(Fault(node))
}

impl Token {
    pub fn look(&self) {
        record("local", self.node, None);
        record("touches", self.touches, None);
    }

    pub fn touch(&mut self) {
        // To count among steady answers would make each tick do something new.
        self.touches += usize::from(!is_steady());
        self.look();
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        record("dropped", self.node, None);
    }
}

/// For the closure that makes a subtree.
pub fn made(node: usize) {
    record("made", node, None);
}

/// For a closure of a `Watch`.
pub fn gauge(node: usize) -> usize {
    record("gauge", node, None);
    node
}

/// A second type of error. Each conversion between the two shows in the number.
pub struct Relayed(pub usize);

impl Relayed {
    pub const STEP: usize = 1_000;
}

impl From<Fault> for Relayed {
    fn from(Fault(number): Fault) -> Self {
        Self(number + Self::STEP)
    }
}

impl From<Relayed> for Fault {
    fn from(Relayed(number): Relayed) -> Self {
        Self(number + Relayed::STEP)
    }
}
