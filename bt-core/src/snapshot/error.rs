//! Why a snapshot was not restored.

use core::fmt;

/// Why a snapshot was not restored. The tree is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RestoreError {
    /// The tree is running. Halt it first, or make a new one.
    Running,
    /// The snapshot is of a tree with another outline or clock rate.
    OtherTree,
    /// A place or count in the snapshot is none that this tree can have.
    OutOfRange,
}

impl fmt::Display for RestoreError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Running => "the tree is running; halt it before it is restored",
            Self::OtherTree => "the snapshot is of a tree with another outline or clock rate",
            Self::OutOfRange => "the snapshot has a place or count that this tree cannot have",
        })
    }
}

impl core::error::Error for RestoreError {}
