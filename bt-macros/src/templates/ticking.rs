//! What every tick of a node does around its rule, and how a parent ticks a child.

use bt_syntax::catalog::Kind;
use proc_macro2::TokenStream;
use quote::quote;

use super::phrases::{and, on_start};
use super::rule::Rule;
use super::{leaves, notices, timers};
use crate::adapt::Key;
use crate::emit::{Node, Tree, field};
use crate::lower::Lane;
use crate::tokens::number;

/// A leaf's tick is written in its parent's, since each method takes time to compile.
pub fn has_method(node: &Node<'_>) -> bool {
    // A value and its stored caller are borrowed at once, which needs their storage as a parameter.
    let has_caller =
        node.code().is_some_and(|code| code.items.iter().any(|item| item.key == Key::Caller));
    !node.plan.children.is_empty()
        || node.kind() == Kind::SubTree
        || node.plan.is_in_layer
        || has_caller
}

pub fn write_method(node: &Node<'_>, rule: &Rule) {
    let inline = if node.plan.is_cut { quote!(#[inline(never)]) } else { quote!(#[inline]) };
    let (name, at) = (node.name(""), has_marks(node).then(|| quote!(at: __bt::Mark,)));
    node.tree.method(
        &quote!(#inline fn #name),
        &quote!(#at),
        &node.nodes,
        &quote!(-> __bt::Mark),
        &body(node, rule),
    );
}

/// The statements of a node's tick, which end in its outcome.
fn body(node: &Node<'_>, rule: &Rule) -> TokenStream {
    let first = node.rest(0);
    let starts = if node.can_run() { quote!(__bt::is_before(at, #first)) } else { quote!(true) };
    if !node.plan.keeps_its_place() && node.value().is_none() {
        // The rules of these leaves are the same on every tick.
        return announced(node, &starts, &ended(node, rule));
    }
    let thaw = timers::freeze_or_thaw(node, &quote!(__E::SUSPENDS && env.resumes(starts)));
    let (thaw, start, run) =
        (thaw.filter(|_| node.can_run()), start(&node.children()), ended(node, rule));
    let run = announced(node, &quote!(starts), &quote!(#thaw #start #run));
    quote!(let starts = #starts; #run)
}

/// Runs the rule, reports an `else`, and sends the tick's last event.
fn ended(node: &Node<'_>, Rule { tick, answers, .. }: &Rule) -> TokenStream {
    // A `Timeout` reports only its own expiry.
    let (id, report) = (node.id(), node.otherwise().filter(|_| node.kind() != Kind::Timeout));
    let report = report.iter();
    if *answers {
        let rest = node.rest(0);
        return quote! {
            let answer = #tick;
            #(if __bt::fails(answer) { #report })*
            env.answered(#id, at, answer, #rest)
        };
    }
    let (excuses, dormant) = (notices::excuses(node), notices::excuse_dormant(node));
    let (follow, excuses) =
        (excuses.as_ref().map(|_| quote!(let before = env.follow_leaves();)), excuses.iter());
    let returned = if node.can_run() || !node.plan.children.is_empty() {
        quote!(env.returned(#id, outcome))
    } else {
        quote!(env.returned_at_once(outcome))
    };
    quote! {
        #follow
        let outcome = #tick;
        #(if __E::DEBOUNCES && env.only_waited(before) { #excuses })*
        #dormant
        #(if outcome == __bt::FAILURE { #report })*
        #returned
    }
}

/// Sends the tick's first event. A command first halts its rivals, and is held back while they wind
/// down.
fn announced(node: &Node<'_>, starts: &TokenStream, run: &TokenStream) -> TokenStream {
    let (id, kind) = (node.id(), node.when_stopped());
    let reached = if node.can_run() {
        quote!(env.reached(#id, #starts, #kind);)
    } else {
        quote!(env.started(#id);)
    };
    let Some(held_back) = node.plan.held_back().map(number) else { return quote!(#reached #run) };
    if node.plan.is_command {
        return quote!(if env.commands(#id, #starts, #kind, frame, whole) { #run } else { #held_back });
    }
    let has_commands = node.tree.has_commands(&node.below()).unwrap_or(quote!(false));
    let must_wait = and(&has_commands, &quote!(!env.preempt_far(whole)));
    quote!(if __E::HAS_RIVALS && #starts && #must_wait { env.holds_back(); #held_back } else { #reached #run })
}

fn has_marks(node: &Node<'_>) -> bool {
    !node.plan.marks.is_empty()
}

/// Tells users' nodes that their parent starts.
pub fn start(children: &[Node<'_>]) -> Option<TokenStream> {
    let listeners = children.iter().filter(|child| child.kind() != Kind::Condition);
    let calls = listeners.filter_map(|child| {
        let [value, role] = child.value()?;
        Some(child.unless_replaced(&quote!(env.pass()), quote!(#role::on_parent_start(#value);)))
    });
    let calls: TokenStream = calls.collect();
    (!calls.is_empty()).then(|| quote!(if starts { #calls }))
}

/// A tick of a child from the mark `at`.
pub fn tick_from(child: &Node<'_>, at: &TokenStream) -> TokenStream {
    if has_method(child) {
        let at = has_marks(child).then(|| quote!(#at,));
        return Tree::call(&child.name(""), &quote!(#at), &child.nodes);
    }
    let body = body(child, &leaves::leaf(child).unwrap_or_else(Rule::lost));
    let at = (has_marks(child) && at.to_string() != "at").then(|| quote!(let at = #at;));
    quote!({ #at #body })
}

/// A tick of a child that shares its parent's lane.
pub fn tick(child: &Node<'_>) -> TokenStream {
    tick_from(child, &quote!(at))
}

/// A tick of a child with a lane of its own.
pub fn tick_in_lane(child: &Node<'_>) -> TokenStream {
    let Some(lane) = child.plan.lane else { return tick(child) };
    let place = lane.place();
    let (get, tick, keep) = (lane.get(), tick(child), keep_in(lane, &place, &quote!(outcome)));
    if let Lane::Tagged(_) = lane {
        return quote!({
            let (at, outer) = env.enter_lane(#place);
            let outcome = #tick;
            env.leave_lane(&mut #place, outer, outcome)
        });
    }
    quote!({
        let at = #get;
        let outcome = #tick;
        #keep
        outcome
    })
}

/// Statements that store the `mark` at which a tick from `at` leaves a lane in this `place`.
pub fn keep_in(lane: Lane, place: &TokenStream, mark: &TokenStream) -> TokenStream {
    let set = lane.set_in(place, mark);
    quote!(#set env.moved(at, #mark);)
}

/// Statements that make these children idle at a start, since other nodes have had their lanes.
pub fn clear_lanes(children: &[Node<'_>]) -> TokenStream {
    let mut slots: Vec<_> =
        children.iter().filter_map(|child| child.plan.lane.map(Lane::slot)).collect();
    slots.sort_unstable();
    slots.dedup();
    let fields = slots.into_iter().map(field);
    on_start(&quote!(#(frame.#fields = 0;)*))
}
