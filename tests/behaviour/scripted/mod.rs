//! Scripts that a tree must follow in every form. The property tests hold their reference
//! interpreter to them too, so they use only what that can read.

#![allow(unused_imports, reason = "the reference reads the trees as text")]

mod errors;
mod held;
mod held_and_waits;
mod held_back;
mod locals;
mod looping;
mod sleeping;
mod stopped_wind_downs;
mod suspending;
mod time;
mod waiting_parents;
mod wind_downs;
