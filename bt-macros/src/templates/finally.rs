//! `Finally` and `Using`. The wind-down's lane also says how far a halt has come: `FAILURE` while the work has
//! yet to stop, and `SUCCESS` when the wind-down is due.

use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, stop_at};
use super::notices::{Notice, send};
use super::rule::{FAILURE, Rule, SUCCESS};
use super::ticking::{clear_lanes, tick, tick_in_lane};
use crate::emit::{Node, Tree, field};
use crate::lower::{Role, Slot};
use crate::tokens::number;

const UNDOES_STEPS: &str = "a `Suspend` above, or a restored snapshot, would resume a `Finally` \
    of this subtree part-way through its steps, after its wind-down may have undone a finished one; \
    write `Using { set_up, work, wind_down }`, with `AlwaysSuccess` as the set-up if nothing is undone";

/// What comes before the wind-down.
struct Work {
    /// An expression that gives its result, or the mark at which the node rests.
    tick: TokenStream,
    /// One step of its halt, which says whether it has stopped.
    stop: TokenStream,
}

pub fn finally(node: &Node<'_>) -> Option<Rule> {
    let work = node.children().into_iter().next()?;
    let (mut tick, mut stop) = (tick(&work), stop_at(std::slice::from_ref(&work)));
    if !work.plan.below.may_wind_down() {
        stop = quote!({ #stop true });
    }
    if node.plan.undoes_steps() {
        tick = quote!({ const { ::core::assert!(!__E::SUSPENDS, "{}", #UNDOES_STEPS) } #tick });
    }
    winding_down(node, &Work { tick, stop })
}

/// Its set-up may run while its work is suspended, so each has a lane.
pub fn using(node: &Node<'_>) -> Option<Rule> {
    let children = node.children();
    let [set_up, work, _] = children.as_slice() else { return None };
    let [gives_up, sets_up, works] = [2, 3, 4].map(|index| node.rest(index));
    let ([set_up_halts, work_halts], at) = ([set_up, work].map(Halts::of_lane), quote!(#FAILURE));
    let halt_set_up = set_up_halts.has_stopped(&quote!(__bt::How::Begin), &at);
    let wait = set_up.plan.lane.filter(|_| set_up.plan.below.may_wind_down()).map(|lane| {
        let (mark, end, carry_on) =
            (lane.get(), number(set_up.plan.marks.end), set_up_halts.carry_on());
        quote!(if __E::SUSPENDS && #mark >= #end && !#carry_on { break 'work #sets_up; })
    });
    let halt_work = work_halts.halt(&quote!(break 'work #gives_up;));
    let [tick_set_up, tick_work] = [set_up, work].map(|child| tick_in_lane(child));
    let clear = clear_lanes(&children);
    let tick = quote!('work: {
        #clear
        if __E::SUSPENDS && at == #gives_up {
            // A stop has ended the work's halt, and has run the wind-down.
            if resumes { break 'rule #FAILURE; }
            #halt_work
            break 'work #FAILURE;
        }
        if starts || resumes || at == #sets_up {
            // Only a restored set-up can still be running.
            if __E::SUSPENDS && resumes { _ = #halt_set_up; }
            #wait
            match #tick_set_up {
                #SUCCESS => {}
                #FAILURE => {
                    if __E::SUSPENDS { #halt_work }
                    break 'work #FAILURE;
                }
                _ => break 'work #sets_up,
            }
        }
        let outcome = #tick_work;
        if __bt::runs(outcome) { #works } else { outcome }
    });
    // The set-up will start afresh, so it keeps no place.
    let set_up = set_up_halts.has_stopped(&quote!(how.for_good()), &at);
    let work = work_halts.has_stopped(&quote!(how), &at);
    winding_down(node, &Work { tick, stop: quote!((#set_up) & (#work)) })
}

/// The node rests at its first two marks, with the work's result, while the wind-down runs.
fn winding_down(node: &Node<'_>, Work { tick, stop }: &Work) -> Option<Rule> {
    let wind_down = &node.children().pop()?;
    let (lane, flags) = (wind_down.plan.lane?, node.slot(Role::WindDown)?);
    let (mark, working, due) =
        (lane.get(), lane.set(&quote!(#FAILURE)), lane.set(&quote!(#SUCCESS)));
    let (wound, works) = (node.rest(0), node.rest(2));

    // Both a tick and a halt carry the wind-down on.
    let (name, own) = (node.name("wind_down_"), wind_down.in_own_method());
    let (unexcuse, step) = (send(Notice::Ticked, &own), tick_in_lane(&own));
    let body =
        quote!(#unexcuse let outcome = #step; #flags = __bt::WindDown::ticked(outcome); outcome);
    node.tree.method(&quote!(fn #name), &quote!(), &own.nodes, &quote!(-> __bt::Mark), &body);
    let wind = Tree::call(&name, &quote!(), &wind_down.nodes);

    let tick = quote!('rule: {
        let result = if starts || at >= #works {
            if starts || resumes { #working }
            #tick
        } else if resumes {
            // A stop has run the wind-down to its end.
            break 'rule (at - #wound).min(#mark);
        } else {
            at - #wound
        };
        if __bt::runs(result) { break 'rule result; }
        match #wind {
            #SUCCESS => result,
            #FAILURE => #FAILURE,
            _ => #wound + result,
        }
    });

    let [put_aside, last_words] = spares(node);
    let mut stop_wind_down = stop_at(std::slice::from_ref(wind_down));
    stop_wind_down.extend(wind_down.plan.below.may_wind_down().then(|| quote!(;)));
    let is_own = matches!(node.plan.slot(Role::WindDown), Some(Slot::Kept(..)));
    let forget = is_own.then(|| quote!(#flags = __bt::WindDown::IDLE;));
    let stop_below = Some(quote!('rule: {
        if #mark == #FAILURE || was.is_taken_over(how) {
            if !(#stop) { break 'rule false; }
            if !was.owes() { break 'rule true; }
            if !__E::SUSPENDS || #mark == #FAILURE { #due #put_aside }
        }
        if how.begins() {
            false
        } else if how.waits() {
            !#flags.has_had_its_tick() && !__bt::runs(#wind) && { env.wake_now(); true }
        } else {
            let (how, at) = (__bt::How::AtOnce, #mark);
            #stop_wind_down
            #forget
            true
        }
    }));
    Some(Rule { tick, stop_below, last_words, ..Rule::default() })
}

/// Statements that put aside the slots that suspended work shares with its wind-down, and those that
/// take them back.
fn spares(node: &Node<'_>) -> [TokenStream; 2] {
    let (id, slots) = (node.id(), node.plan.lent_to_wind_down());
    if slots.is_empty() {
        return Default::default();
    }
    let (indices, fields): (Vec<_>, Vec<_>) =
        slots.into_iter().enumerate().map(|(index, slot)| (number(index), field(slot))).unzip();
    let book = quote!(let (_, __bt::Some(mut book)) = env.with_book());
    [
        quote!(if env.keeps_places(how) {
            if #book { #(book.put_aside(#id, #indices, frame.#fields as __bt::u64);)* }
        }),
        quote!(if __E::SUSPENDS {
            if #book { #(if let __bt::Some(value) = book.take_back(#id, #indices) { frame.#fields = value as _; })* }
        }),
    ]
}
