//! Gives the user's closures their signatures, and keeps each mistake to one error at its own token.

pub mod checked;
pub mod closures;
pub mod fixed;
pub mod guards;
pub mod locals;
pub mod parts;
pub mod quantities;
pub mod returns;
pub mod roles;
pub mod routing;
mod stand_ins;
mod unpinned;
pub mod whole;
