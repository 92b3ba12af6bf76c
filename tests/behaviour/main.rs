//! What each node does, stated as the calls that its leaves get. `script` explains the notation.

mod allocations;
mod choices;
mod counts;
mod decorators;
mod durations;
mod faults;
mod footprint;
mod halt_first;
mod halting;
mod leaves;
mod own_nodes;
mod parallel;
mod root;
#[path = "../script/mod.rs"]
mod script;
mod series;
mod wide;
