//! `Parallel` and `ParallelAll`. A child's lane has `SUCCESS` once it has finished, however it did.

use bt_syntax::catalog::Kind;
use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, stop_lane};
use super::notices::{Notice, send, send_below};
use super::phrases::{and, on_start};
use super::rule::{FAILURE, Rule, SUCCESS};
use super::ticking::{clear_lanes, keep_in, tick};
use super::wide;
use crate::adapt::Key;
use crate::emit::Node;
use crate::lower::{Lane, Role};
use crate::model::Threshold;
use crate::tokens::number;

/// How results add up.
#[derive(Default)]
struct Tally {
    start: TokenStream,
    /// A statement that counts a child's `outcome`, and breaks with it if it decides.
    count: TokenStream,
    /// The first child to finish decides, so none has finished before a tick.
    is_race: bool,
    /// The result if all children finish without one deciding, where that can be.
    at_the_end: Option<TokenStream>,
}

pub fn parallel(node: &Node<'_>) -> Option<Rule> {
    let (children, runs) = (node.children(), node.rest(0));
    let tally = tally(node)?;
    let steps: Vec<_> = children.iter().map(|child| step(child, &tally)).collect();
    let Tally { start, at_the_end, .. } = tally;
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
    let start = on_start(&start);
    let pass = quote!(#clear #start #all_finished #steps);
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

/// Ticks a child unless it has finished, and counts its result.
fn step(child: &Node<'_>, Tally { count, is_race, at_the_end, .. }: &Tally) -> TokenStream {
    let tick = tick(child);
    let Some(lane) = child.plan.lane else {
        return quote!(if starts { let outcome = #tick; #count });
    };
    let goes_on = at_the_end.as_ref().map(|_| quote!(all_finished = false;));
    let keep = if let Lane::Quarter(..) = lane {
        // In each branch the bits to change are a constant.
        let [rest, finish] = [quote!(outcome), quote!(#SUCCESS)].map(|mark| keep_in(lane, &mark));
        quote!(if __bt::runs(outcome) { #rest #goes_on } else { #finish #count })
    } else {
        let keep = keep_in(lane, &quote!(outcome.max(#SUCCESS)));
        quote!(#keep if __bt::runs(outcome) { #goes_on } else { #count })
    };
    let (mark, step) = (lane.get(), quote!(let outcome = #tick; #keep));
    if *is_race {
        quote!({ let at = #mark; #step })
    } else {
        quote!({ let at = #mark; if at != #SUCCESS { #step } })
    }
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
            let mark = child.plan.lane.map(Lane::get).into_iter();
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
            is_race: false,
            at_the_end: Some(quote!(__bt::outcome(#failures != 0))),
        });
    }
    let (decides, at_the_end) = match node.source.first_to_finish() {
        Some([true, true]) => (quote!(!__bt::runs(outcome)), None),
        Some([true, false]) => (quote!(outcome == #SUCCESS), Some(quote!(#FAILURE))),
        Some(_) => (quote!(outcome == #FAILURE), Some(quote!(#SUCCESS))),
        None => return counting(node),
    };
    let count = quote!(if #decides { break 'decide outcome; });
    Some(Tally { count, is_race: at_the_end.is_none(), at_the_end, ..Tally::default() })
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
        is_race: false,
        at_the_end: None,
    })
}

fn threshold(node: &Node<'_>, name: &'static str) -> Option<TokenStream> {
    match node.arguments().threshold(name)? {
        Threshold::Literal(value) => Some(quote!(#value)),
        Threshold::Constant(_) => node.hook(Key::Argument(name)),
    }
}
