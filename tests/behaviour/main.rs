//! What each node does, stated as the calls that its leaves get. `script` explains the notation.

#[macro_use]
mod everywhere;

mod allocations;
mod choices;
mod clocks;
mod counts;
mod decorators;
mod durations;
mod embedded;
mod errors;
mod errors_through_subtrees;
mod faults;
mod footprint;
mod functions;
mod halt_first;
mod halting;
mod leaves;
mod locals;
mod made_subtrees;
mod own_nodes;
mod parallel;
mod root;
#[path = "../script/mod.rs"]
mod script;
mod scripted;
mod series;
mod sharing;
mod sleeping;
mod stopping;
mod subtrees;
mod suspending;
mod timed_arguments;
mod waking;
mod watches;
mod wide;
