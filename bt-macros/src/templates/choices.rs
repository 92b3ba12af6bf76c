//! Nodes that pick one branch: `IfThenElse`, `WhileDoElse` and `Switch`.

use bt_syntax::catalog::FIRST;
use proc_macro2::TokenStream;
use quote::quote;

use super::finding;
use super::halting::{Halts, Parking, Step, stop_branch, stop_only_branch};
use super::lanes::stop_lane;
use super::notices::{Notice, send_below};
use super::phrases::{block, rule_label};
use super::rule::{FAILURE, Rule, SUCCESS};
use super::ticking::{clear_lanes, tick, tick_in_lane};
use crate::adapt::Key;
use crate::emit::Node;
use crate::lower::Role;
use crate::tokens::number;

/// It asks once, and keeps to the branch that it picked.
pub fn if_then_else(node: &Node<'_>) -> Option<Rule> {
    let children = node.children();
    let [question, then, rest @ ..] = children.as_slice() else { return None };
    let (asked, chosen) = (number(question.plan.marks.end), number(then.plan.marks.end));
    let mut answer = tick(question);
    if node.can_run() {
        answer = quote!(if at < #asked { #answer } else { __bt::outcome(at < #chosen) });
    }
    let (then, otherwise) = (tick(then), rest.first().map_or(quote!(#FAILURE), tick));
    Some(Rule::of(quote!(match #answer {
        #SUCCESS => #then,
        #FAILURE => #otherwise,
        outcome => outcome,
    })))
}

/// It asks on every tick. While the question runs, the branch is left as it is.
pub fn while_do_else(node: &Node<'_>) -> Option<Rule> {
    let children = node.children();
    let (question, branches) = children.split_first()?;
    let left_in = node.slot(Role::LeftIn);
    let halts = Halts::of(
        node,
        match &left_in {
            None => vec![stop_only_branch(branches)],
            Some(left_in) => {
                let Step { code, may_wait } = stop_branch(node, branches);
                let code =
                    quote!({ let (how, at) = env.for_left_branch(how, at, #left_in); #code });
                vec![stop_lane(question, node.plan.below.may_wind_down()), Step { code, may_wait }]
            }
        },
    );
    let (clear, answer, rest) = (clear_lanes(&children), tick_in_lane(question), node.rest(0));
    let (wait, take) = (wait(node, branches, &halts), take_branch(node, branches, &halts));
    let slot = left_in.as_slice();
    let mut tick = quote!('rule: {
        #clear
        #(if at <= #rest { #slot = 0; } else { env.leave_branch(&mut #slot); })*
        #wait
        let arm = match #answer {
            #SUCCESS => 0,
            #FAILURE => 1,
            _ => break 'rule at.max(#rest),
        };
        #(env.reach_branch(&mut #slot);)*
        #take
    });
    if left_in.is_some() {
        tick = quote!({ let outer = env.phase(); let outcome = #tick; env.enter_phase(outer); outcome });
    }
    Some(Rule { tick, stop_below: halts.below(), ..Rule::default() })
}

pub fn switch(node: &Node<'_>) -> Option<Rule> {
    let (arms, arm) = (node.children(), node.hook(Key::Argument(FIRST))?);
    let halts = Halts::of(node, vec![stop_only_branch(&arms)]);
    let (wait, take) = (wait(node, &arms, &halts), take_branch(node, &arms, &halts));
    let label = rule_label(wait.is_some());
    let tick = quote!(#label { #wait let arm = #arm; #take });
    Some(Rule { tick, stop_below: halts.below(), ..Rule::default() })
}

/// While the old branch winds down, the node does nothing else.
fn wait(node: &Node<'_>, branches: &[Node<'_>], halts: &Halts<'_>) -> Option<TokenStream> {
    let parked = Parking::of(branches)?.mark;
    let (carry_on, excuse, rest) =
        (halts.carry_on(), send_below(Notice::WindsDown, node), node.rest(0));
    Some(quote!(if #parked != #FAILURE && !#carry_on {
        #excuse
        break 'rule #rest;
    }))
}

/// Halts the old branch, unless it is the one that `arm` names, and then ticks that. Each of a few
/// branches knows its own marks. Among many, a table is smaller.
fn take_branch(node: &Node<'_>, branches: &[Node<'_>], halts: &Halts<'_>) -> TokenStream {
    const MOST_COMPARED: usize = 4;
    let marks: Vec<_> = branches.iter().map(|branch| branch.plan.marks.clone()).collect();
    let (first, rest) = (number(node.plan.rests.end), node.rest(0));
    let halt = halts.halt_or(&quote!(break 'rule #rest;));
    let halt_if = |is_elsewhere: TokenStream| {
        let halt = quote!(let at = if #is_elsewhere { #halt #FAILURE } else { at };);
        marks.iter().any(|marks| !marks.is_empty()).then_some(halt)
    };
    if branches.len() > MOST_COMPARED {
        let index = finding::index_at(&marks, u8::MAX);
        let halt = halt_if(quote!(at >= #first && #index != arm));
        let tick = by_arm(branches.iter().map(tick).collect());
        return quote!(#halt #tick);
    }
    let take = |is_elsewhere, tick| {
        let halt = halt_if(is_elsewhere);
        block(quote!(#halt #tick))
    };
    let mut arms: Vec<_> =
        branches.iter().map(|branch| take(is_elsewhere(node, branch), tick(branch))).collect();
    // Only a `WhileDoElse` without a third child has an arm that is no branch.
    if branches.len() == 1 {
        arms.push(take(quote!(at >= #first), quote!(#FAILURE)));
    }
    by_arm(arms)
}

/// A `match` on `arm`, whose last arm takes all that are left.
fn by_arm(mut arms: Vec<TokenStream>) -> TokenStream {
    let last = arms.pop().unwrap_or(quote!(#FAILURE));
    finding::choose(&quote!(arm), &arms.into_iter().enumerate().collect::<Vec<_>>(), &last)
}

/// Whether `at` is in another of the node's branches.
fn is_elsewhere(node: &Node<'_>, branch: &Node<'_>) -> TokenStream {
    let (all, own) = (node.plan.rests.end..node.plan.marks.end, &branch.plan.marks);
    let [first, start, end] = [all.start, own.start, own.end].map(number);
    if own.start == all.start {
        quote!(at >= #end)
    } else if own.end == all.end {
        quote!((#first..#start).contains(&at))
    } else {
        quote!(at >= #first && !(#start..#end).contains(&at))
    }
}
