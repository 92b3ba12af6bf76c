//! One short template for each kind of node, and the methods that they are put into.
//!
//! A node's tick is an expression that gives `FAILURE`, `SUCCESS`, or the mark at which it rests.
//! It reads `at`, the mark at which the last tick rested: one of the node's own or its descendants',
//! or a lower one if the node `starts`. `ticking` adds preemption and events, and `halting` adds
//! those of a halt.

mod choices;
mod decorators;
mod equality;
mod finally;
mod finding;
mod halting;
mod lanes;
mod leaves;
mod loops;
mod notices;
mod parallel;
mod phrases;
mod reactive;
mod root;
mod rule;
mod saving;
mod scope;
mod series;
mod subtree;
mod suspend;
mod ticking;
mod timers;
mod users;
mod wide;

use bt_syntax::catalog::Kind;
pub use equality::live_slots;
pub use root::Root;
use rule::{FAILURE, Rule, SUCCESS};
pub use saving::saved_slots;

use crate::emit::{Node, Tree};

/// Writes all the methods but the root's, and gives the bodies of those.
pub fn tree(tree: &Tree<'_>) -> Root {
    let top = Node::top(tree);
    write(&top);
    let root = root::of(&top);
    notices::write_methods(&top);
    root
}

/// Writes the methods of a node and of all below it. Its rule needs its children's halts.
fn write(node: &Node<'_>) {
    if !ticking::has_method(node) {
        return;
    }
    let node = &node.in_own_method();
    let earlier = node.tree.methods.take();
    node.children().iter().for_each(write);
    let below = node.tree.methods.replace(earlier);
    let rule = rule(node).unwrap_or_else(Rule::lost);
    ticking::write_method(node, &rule);
    halting::prepare(node, &rule);
    node.tree.methods.borrow_mut().extend(below);
}

/// Gives nothing only if validation has let a node through without something that it needs.
fn rule(node: &Node<'_>) -> Option<Rule> {
    match node.kind() {
        Kind::Sequence | Kind::AsyncSequence => Some(series::series(node, SUCCESS)),
        Kind::Fallback | Kind::AsyncFallback => Some(series::series(node, FAILURE)),
        Kind::SequenceWithMemory => series::with_memory(node),
        Kind::TryCatch => series::try_catch(node),
        Kind::ReactiveSequence => Some(reactive::reactive(node, SUCCESS)),
        Kind::ReactiveFallback => Some(reactive::reactive(node, FAILURE)),
        Kind::Parallel | Kind::ParallelAll => parallel::parallel(node),
        Kind::IfThenElse => choices::if_then_else(node),
        Kind::WhileDoElse => choices::while_do_else(node),
        Kind::Switch => choices::switch(node),
        Kind::Finally => finally::finally(node),
        Kind::Using => finally::using(node),
        Kind::Suspend => suspend::suspend(node),
        Kind::Control | Kind::Decorator => users::users_own(node),
        Kind::Inverter => decorators::mapping(node, FAILURE, SUCCESS),
        Kind::ForceSuccess => decorators::mapping(node, SUCCESS, SUCCESS),
        Kind::ForceFailure => decorators::mapping(node, FAILURE, FAILURE),
        Kind::OnError | Kind::Afresh => decorators::afresh_or_on_error(node),
        Kind::RunOnce => decorators::run_once(node),
        Kind::Scope | Kind::Let => scope::scope(node),
        Kind::Watch => decorators::watch(node),
        Kind::Timeout => decorators::timeout(node),
        Kind::Delay => decorators::delay(node),
        Kind::WakeEvery => decorators::wake_every(node),
        Kind::Repeat => loops::looping(node, SUCCESS),
        Kind::Retry => loops::looping(node, FAILURE),
        Kind::KeepRunningUntilFailure => loops::keep_running(node),
        _ => leaves::leaf(node),
    }
}
