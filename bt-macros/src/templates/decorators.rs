//! The decorators, but for the loops.

use bt_syntax::catalog::{FIRST, Kind};
use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, stop_or_park};
use super::notices::{Notice, send};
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
    let child = tick(&child(node)?);
    let tick = quote!({ if starts { #read } let outcome = #child; #read outcome });
    Some(Rule { tick, carried_on: read, ..Rule::default() })
}

/// It always ticks its child on its starting tick.
pub fn timeout(node: &Node<'_>) -> Option<Rule> {
    let (child, rest) = (child(node)?, node.rest(0));
    let halts = Halts::of(
        node,
        &[stop_or_park(std::slice::from_ref(&child), node.plan.below.may_wind_down())],
    );
    let (left, otherwise) = (timers::timer(node, FIRST, &quote!(starts))?, node.otherwise());
    let halt = halts.halt(&quote!(break 'rule #rest;));
    let expire = quote!(#otherwise break 'rule #FAILURE;);
    let mut check = quote!(let left = #left; if left == 0 && !starts { #halt #expire });
    if let Some(winds_down) = node.winds_down() {
        let (waits, carry_on) = (and(&winds_down, &quote!(at == #rest)), halts.carry_on());
        let excuse = send(Notice::WindsDown, &child);
        // Both ways to expire lead to one report.
        check = quote!(let left = 'live: {
            if #waits {
                let stopped = #carry_on;
                #excuse
                if !stopped { break 'rule #rest; }
            } else {
                let left = #left;
                if left != 0 || starts { break 'live left; }
                #halt
            }
            #expire
        };);
    }
    let at = (!node.can_run()).then(|| quote!(let at = #FAILURE;));
    let child = tick(&child);
    let tick = quote!('rule: {
        #at
        #check
        let outcome = #child;
        env.wake_if_running(outcome, left)
    });
    Some(Rule { tick, stop_below: halts.below(), ..Rule::default() })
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
        carried_on: quote!(if !stopped { #period env.wake_in(left); }),
        ..Rule::default()
    })
}
