//! The leaves.

use bt_syntax::catalog::{FIRST, Kind};
use proc_macro2::TokenStream;
use quote::quote;

use super::phrases::block;
use super::rule::{FAILURE, Rule, SUCCESS};
use super::{subtree, timers};
use crate::adapt::Key;
use crate::emit::Node;
use crate::lower::Role;

const MAIN: Key = Key::Argument(FIRST);

pub fn leaf(node: &Node<'_>) -> Option<Rule> {
    let answering = |tick| Rule { tick, answers: true, ..Rule::default() };
    let rule = match node.kind() {
        Kind::SubTree => return subtree::subtree(node),
        Kind::Action | Kind::PollFn | Kind::Async => answering(action(node)?),
        Kind::Condition if node.slot(Role::Memory).is_none() => Rule::of(outcome(&check(node)?)),
        Kind::Condition | Kind::Probe => {
            let answer = question(node)?;
            Rule::of(outcome(&quote!(__bt::holds(#answer))))
        }
        Kind::WaitUntil => {
            let answer = question(node)?;
            answering(quote!(__bt::awaited(#answer)))
        }
        Kind::Sleep => Rule::of(sleep(node)?),
        Kind::AlwaysSuccess => Rule::of(quote!(#SUCCESS)),
        Kind::AlwaysFailure => Rule::of(quote!(#FAILURE)),
        Kind::AlwaysRunning => answering(quote!(__bt::Some(__bt::Status::Running))),
        _ => return None,
    };
    let tick = if node.tree.is_checkable { or_stand_in(node, &rule)? } else { rule.tick };
    Some(Rule { tick, clean_up: clean_up(node), ..rule })
}

fn outcome(holds: &TokenStream) -> TokenStream {
    quote!(__bt::outcome(#holds))
}

/// The tick of a leaf that the checker may play.
fn or_stand_in(node: &Node<'_>, rule: &Rule) -> Option<TokenStream> {
    let (id, rest) = (node.id(), node.rest(0));
    let mut answer = quote!(env.stand_in(#id));
    if node.code()?.is_routed {
        // For a leaf that is replaced, this only asks the checker for an error.
        let attempt = attempt(node)?;
        answer = quote!(if (#attempt).is_some() { #answer } else { __bt::None });
    }
    let stand_in = if rule.answers {
        answer
    } else if node.can_run() {
        quote!({ let status = __bt::acted(#answer); env.works(at, status, #rest) })
    } else {
        outcome(&quote!(__bt::holds(#answer)))
    };
    let [stand_in, own] = [stand_in, rule.tick.clone()].map(block);
    Some(quote!(if __E::STEERS && env.replaces(#id) #stand_in else #own))
}

fn clean_up(node: &Node<'_>) -> TokenStream {
    let id = node.id();
    let own = match node.kind() {
        Kind::Async => {
            node.kept(MAIN).map(|recipe| quote!(#recipe.drop_future(#id, frame, whole, env);))
        }
        Kind::Action => {
            node.value().map(|[value, role]| quote!(#role::on_halted(#value, env.context(whole));))
        }
        _ => None,
    };
    let on_halted = node.hook(Key::Argument("on_halted")).map(|call| quote!(_ = #call;));
    let announce = node.for_checker(quote!(env.calls(#id, __bt::Call::OnHalted);));
    let announce = announce.filter(|_| own.is_some() || on_halted.is_some());
    node.unless_replaced(&quote!(env), quote!(#announce #own #on_halted))
}

/// A call of the leaf's own code, which gives an `Answer`.
fn attempt(node: &Node<'_>) -> Option<TokenStream> {
    let (id, site, setting) = (node.id(), node.site(), &node.tree.types.setting);
    match (node.kind(), node.value()) {
        (Kind::Async, _) => {
            node.kept(MAIN).map(|recipe| quote!(#recipe.poll(#site, frame, whole, env)))
        }
        (Kind::PollFn, _) => {
            let poll = node.attempt(MAIN, Some(quote!(task)))?;
            Some(quote!(env.with_task(|env, task| #poll)))
        }
        (_, Some(_)) if node.code()?.is_routed => {
            let value = node.nodes.item(node.plan.row, Key::Value).borrow();
            let attempt = node.attempt(Key::Caller, Some(quote!((#value, turn))))?;
            Some(quote!({ let turn = env.turn(starts); #attempt }))
        }
        (_, Some([value, _])) => {
            let has_else = node.arguments().get("else").is_some();
            Some(
                quote!(__bt::tick_value::<#setting, _, #has_else>(#id, #value, env.turn(starts), whole, env)),
            )
        }
        _ => node.attempt(MAIN, None),
    }
}

/// The `Answer` of an `Action`, `PollFn` or `Async`.
fn action(node: &Node<'_>) -> Option<TokenStream> {
    let answer = attempt(node)?;
    Some(match next_tick(node) {
        Some(next_tick) => quote!({ let answer = #answer; #next_tick answer }),
        None if node.kind() == Kind::PollFn => quote!({ let answer = #answer; env.polled(answer) }),
        None => answer,
    })
}

/// A statement that asks a user's value when it needs its next tick.
pub fn next_tick(node: &Node<'_>) -> Option<TokenStream> {
    let (id, [value, role]) = (node.id(), node.value()?);
    Some(quote!(if __E::IS_SCHEDULED || (__bt::CAN_CHECK && __bt::is_checking()) {
        let answer = #role::next_tick(#value, env.context(whole));
        env.wake_as(#id, answer);
    }))
}

/// Whether a `Condition` holds.
fn check(node: &Node<'_>) -> Option<TokenStream> {
    let by_trait =
        node.value().map(|[value, role]| quote!(#role::check(#value, env.context(whole))));
    by_trait.or_else(|| node.hook(MAIN))
}

/// The `Answer` of a `Condition`, `Probe` or `WaitUntil`, which is true only once it has been `held`.
fn question(node: &Node<'_>) -> Option<TokenStream> {
    let reading = match node.kind() {
        Kind::Condition => {
            check(node).map(|holds| quote!(__bt::Some(__bt::status(__bt::outcome(#holds)))))
        }
        _ => attempt(node),
    };
    let Some(held) = node.slot(Role::Memory) else { return reading };
    let left = timers::timer(node, "held", &quote!(starts))?;
    Some(quote!({
        let answer = #reading;
        if let __bt::Some(starts) = #held.read(answer, env) {
            let left = #left;
            #held.counts(left, env);
        }
        #held.answer(answer)
    }))
}

fn sleep(node: &Node<'_>) -> Option<TokenStream> {
    let (left, rest) = (timers::timer(node, FIRST, &quote!(starts))?, node.rest(0));
    Some(quote!({
        let left = #left;
        if env.waits_for(left, starts) { #rest } else { #SUCCESS }
    }))
}
