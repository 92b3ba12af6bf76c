//! The decorators, but for the loops.

use bt_syntax::catalog::{FIRST, Kind};
use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, stop_at, stop_only_branch};
use super::notices::{Notice, send, send_below};
use super::phrases::{and, on_start};
use super::rule::{Ending, FAILURE, Rule, SUCCESS};
use super::ticking::tick;
use super::timers;
use crate::adapt::Key;
use crate::emit::Node;
use crate::lower::Role;
use crate::tokens::number;

fn child<'a>(node: &Node<'a>) -> Option<Node<'a>> {
    node.children().pop()
}

pub fn mapping(node: &Node<'_>, on_success: Ending, on_failure: Ending) -> Option<Rule> {
    let child = tick(&child(node)?);
    Some(Rule::of(quote!(match #child {
        #SUCCESS => #on_success,
        #FAILURE => #on_failure,
        outcome => outcome,
    })))
}

/// An `OnError` has no rule of its own: the nodes below it call its handler.
pub fn afresh_or_on_error(node: &Node<'_>) -> Option<Rule> {
    let child = child(node)?;
    let reset = (node.kind() == Kind::Afresh).then(|| send(Notice::Reset, &child)).flatten();
    let child = tick(&child);
    Some(Rule::of(reset.map_or(child.clone(), |reset| quote!({ if starts { #reset } #child }))))
}

pub fn run_once(node: &Node<'_>) -> Option<Rule> {
    let (result, child) = (node.slot(Role::Memory)?, tick(&child(node)?));
    Some(Rule::of(quote!(match #result.mark() {
        __bt::IDLE => {
            let outcome = #child;
            #result.keep(outcome.min(__bt::IDLE));
            outcome
        }
        result => result,
    })))
}

pub fn watch(node: &Node<'_>) -> Option<Rule> {
    let (id, setting) = (node.id(), &node.tree.types.setting);
    let read: TokenStream = (0..node.arguments().watched().count())
        .map(|index| {
            let read = node.hook_on(Key::Watched(index), &quote!(context), Some(quote!(gauge)));
            let index = number(index);
            quote!(__bt::watch::<#setting, _>(#id, #index, whole, env, |context, gauge| { #read; });)
        })
        .collect();
    let (child, stop) = (tick(&child(node)?), stop_at(&node.children()));
    let tick = quote!({ if starts { #read } let outcome = #child; #read outcome });
    let stop_below = node.plan.below.may_wind_down().then(|| {
        quote!({
            let before = env.follow_wind_downs();
            let stopped = #stop;
            if env.has_wound_down(before) { #read }
            stopped
        })
    });
    Some(Rule { tick, stop_below, ..Rule::default() })
}

/// It always ticks its child on its starting tick.
pub fn timeout(node: &Node<'_>) -> Option<Rule> {
    let child = child(node)?;
    let halts = Halts::of(node, vec![stop_only_branch(std::slice::from_ref(&child))]);
    let (left, otherwise) = (timers::timer(node, FIRST, &quote!(starts))?, node.otherwise());
    let (waits, give_up) = giving_up(node, &halts);
    let left = waits.map_or(left.clone(), |waits| quote!(if #waits { 0 } else { #left }));
    let at = (!node.can_run()).then(|| quote!(let at = #FAILURE;));
    let child = tick(&child);
    let tick = quote!('rule: {
        #at
        let left = #left;
        if __bt::times_out(left, starts) {
            #give_up
            #otherwise
            break 'rule #FAILURE;
        }
        let outcome = #child;
        env.wake_if_running(outcome, left)
    });
    Some(Rule { tick, stop_below: halts.below(), ..Rule::default() })
}

/// For a decorator that fails once it has halted its child, and rests at its own mark until then:
/// whether it does so now, and statements that halt the child or carry that on.
pub fn giving_up(node: &Node<'_>, halts: &Halts<'_>) -> (Option<TokenStream>, TokenStream) {
    let Some(winds_down) = node.winds_down() else { return (None, halts.halt_or(&quote!())) };
    let (rest, halt) = (node.rest(0), halts.halt(&quote!(at)));
    let waits = and(&winds_down, &quote!(at == #rest));
    let excuse = send_below(Notice::WindsDown, node);
    let excuse = (!excuse.is_empty()).then(|| quote!(if #waits { #excuse }));
    (Some(waits), quote!(let stopped = #halt; #excuse if !stopped { break 'rule #rest; }))
}

/// A running child leaves the timer alone, so it may run for longer than the counter's range.
pub fn delay(node: &Node<'_>) -> Option<Rule> {
    let (child, rest) = (child(node)?, node.rest(0));
    let (left, excuse) =
        (timers::timer(node, FIRST, &quote!(starts))?, send(Notice::Waits, &child));
    let child = tick(&child);
    Some(Rule::of(quote!('rule: {
        if at <= #rest {
            let left = #left;
            if env.waits_for(left, starts) { #excuse break 'rule #rest; }
        }
        #child
    })))
}

/// It goes on asking while its child winds down.
pub fn wake_every(node: &Node<'_>) -> Option<Rule> {
    let [keep, period] = timers::kept(node, Key::Argument(FIRST), node.arguments().time(FIRST)?)?;
    let (keep, child) = (on_start(&keep), tick(&child(node)?));
    let period = quote!(let left = #period.to_sleep(););
    Some(Rule {
        tick: quote!({ #keep let outcome = #child; #period env.wake_if_running(outcome, left) }),
        while_waiting: quote!(#period env.wake_in(left);),
        ..Rule::default()
    })
}
