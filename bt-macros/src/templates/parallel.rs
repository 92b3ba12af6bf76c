//! `Parallel` and `ParallelAll`. A child's lane has `SUCCESS` once it has finished, however it did.

use bt_syntax::catalog::Kind;
use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, stop_lane};
use super::notices::{Notice, send, send_below};
use super::rule::{FAILURE, Rule, SUCCESS, and};
use super::ticking::{clear_lanes, tick_in_lane};
use super::wide;
use crate::adapt::Key;
use crate::emit::Node;
use crate::lower::Role;
use crate::model::Threshold;
use crate::tokens::number;

/// How results add up.
#[derive(Default)]
struct Tally {
    start: TokenStream,
    /// A statement that counts a child's `outcome`, and breaks with it if it decides.
    count: TokenStream,
    /// A child that fails may leave the node running.
    outlives_failure: bool,
    /// The result if all children finish without one deciding, where that can be.
    at_the_end: Option<TokenStream>,
}

pub fn parallel(node: &Node<'_>) -> Option<Rule> {
    let (children, runs) = (node.children(), node.rest(0));
    let Tally { start, count, outlives_failure, at_the_end } = tally(node)?;
    let kept = if outlives_failure { quote!(outcome.max(#SUCCESS)) } else { quote!(outcome) };
    let is_unfinished = |child: &Node<'_>| {
        let mark = child.plan.lane.map(crate::lower::Lane::get);
        mark.map_or(quote!(starts), |mark| quote!(#mark != #SUCCESS))
    };
    let steps: Vec<_> = (children.iter())
        .map(|child| {
            let (is_unfinished, tick) = (is_unfinished(child), tick_in_lane(child, &kept));
            let follow = (at_the_end.is_some() && child.plan.lane.is_some())
                .then(|| quote!(all_finished &= !__bt::runs(outcome);));
            quote!(if #is_unfinished { let outcome = #tick; #count #follow })
        })
        .collect();
    let (clear, waits_for_all) = (clear_lanes(&children), node.kind() == Kind::ParallelAll);
    let steps =
        if waits_for_all { wide::all(&steps) } else { wide::in_order(&steps, &quote!('decide)) };
    let (all_finished, end) = match at_the_end {
        Some(result) => (
            quote!(let mut all_finished = true;),
            quote!(if all_finished { #result } else { #runs }),
        ),
        None => (quote!(), quote!(#runs)),
    };
    let pass = quote!(if starts { #clear #start } #all_finished #steps);
    let winds_down = node.winds_down();
    let halting: Vec<_> =
        children.iter().map(|child| stop_lane(child, winds_down.as_ref(), &quote!())).collect();
    let halts = Halts::of(node, &halting);
    let tick = if waits_for_all {
        quote!({ #pass #end })
    } else {
        deciding(node, &quote!('decide: { #pass break 'rule #end }), &halts, &quote!())
    };
    let tick = excusing_finished(node, &children, tick);
    Some(Rule { tick, stop_below: halts.below(), ..Rule::default() })
}

/// For a node that halts its children once `decide` has given its result, and gives that when they
/// have stopped. `waiting` is for each tick in which they have not.
pub fn deciding(
    node: &Node<'_>,
    decide: &TokenStream,
    halts: &Halts<'_>,
    waiting: &TokenStream,
) -> TokenStream {
    let Some(winds_down) = node.winds_down() else {
        let halt = halts.halt(&quote!());
        return quote!('rule: { let outcome = #decide; #halt outcome });
    };
    let (decided, carry_on) = (node.rest(1), halts.carry_on());
    let is_decided = and(&winds_down, &quote!(at >= #decided));
    let (excuse, halt) =
        (send_below(Notice::WindsDown, node), halts.halt(&quote!(break 'rule #decided + outcome;)));
    quote!('rule: {
        if #is_decided {
            let stopped = #carry_on;
            #excuse
            if stopped { break 'rule at - #decided; }
            #waiting
            break 'rule at;
        }
        let outcome = #decide;
        #halt
        outcome
    })
}

/// A child that had finished is excused if the others only wait.
fn excusing_finished(node: &Node<'_>, children: &[Node<'_>], tick: TokenStream) -> TokenStream {
    let below = node.below();
    if !(below.waits || below.has_subtrees()) {
        return tick;
    }
    let (had_finished, excuses): (Vec<_>, Vec<_>) = (children.iter())
        .filter_map(|child| {
            let mark = child.plan.lane.map(crate::lower::Lane::get).into_iter();
            Some((quote!(!starts #(&& #mark == __bt::SUCCESS)*), send(Notice::Waits, child)?))
        })
        .unzip();
    if excuses.is_empty() {
        return tick;
    }
    let indices = (0..excuses.len()).map(number);
    quote!({
        let (finished, before) = ([#(__E::DEBOUNCES && #had_finished),*], env.follow_leaves());
        let outcome = #tick;
        if __E::DEBOUNCES && env.only_waited(before) { #(if finished[#indices] { #excuses })* }
        outcome
    })
}

fn tally(node: &Node<'_>) -> Option<Tally> {
    let failures = node.slot(Role::Failures);
    if node.kind() == Kind::ParallelAll {
        let allowed = threshold(node, "failure").unwrap_or(quote!(1));
        return Some(Tally {
            start: quote!(#failures = #allowed;),
            count: quote!(if outcome == #FAILURE { #failures = #failures.saturating_sub(1); }),
            outlives_failure: true,
            at_the_end: Some(quote!(__bt::outcome(#failures != 0))),
        });
    }
    let (decides, outlives_failure, at_the_end) = match node.source.first_to_finish() {
        Some([true, true]) => (quote!(!__bt::runs(outcome)), false, None),
        Some([true, false]) => (quote!(outcome == #SUCCESS), true, Some(quote!(#FAILURE))),
        Some(_) => (quote!(outcome == #FAILURE), false, Some(quote!(#SUCCESS))),
        None => return counting(node),
    };
    let count = quote!(if #decides { break 'decide outcome; });
    Some(Tally { count, outlives_failure, at_the_end, ..Tally::default() })
}

/// One of the thresholds is met by the last child at the latest.
fn counting(node: &Node<'_>) -> Option<Tally> {
    let (successes, failures) = (node.slot(Role::Successes)?, node.slot(Role::Failures)?);
    let [success, failure] = ["success", "failure"].map(|name| {
        threshold(node, name).map_or(quote!(__bt::None), |value| quote!(__bt::Some(#value)))
    });
    let children = number(node.plan.children.len());
    Some(Tally {
        start: quote!((#successes, #failures) = __bt::thresholds(#children, #success, #failure);),
        count: quote! {
            if outcome == #SUCCESS && #successes.is_last() || outcome == #FAILURE && #failures.is_last() {
                break 'decide outcome;
            }
        },
        outlives_failure: true,
        at_the_end: None,
    })
}

fn threshold(node: &Node<'_>, name: &'static str) -> Option<TokenStream> {
    match node.arguments().threshold(name)? {
        Threshold::Literal(value) => Some(quote!(#value)),
        Threshold::Constant(_) => node.hook(Key::Argument(name)),
    }
}
