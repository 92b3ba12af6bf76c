//! `Finally`. The wind-down's lane also says how far a halt has come: `FAILURE` while the work has
//! yet to stop, and `SUCCESS` when the wind-down is due.

use quote::quote;

use super::halting::stop_at;
use super::notices::{Notice, send};
use super::rule::{FAILURE, Rule, SUCCESS};
use super::ticking::{tick, tick_in_lane};
use crate::emit::{Node, Tree};
use crate::lower::{Role, Slot};
use crate::tokens::number;

pub fn finally(node: &Node<'_>) -> Option<Rule> {
    let children = node.children();
    let [work, wind_down] = children.as_slice() else { return None };
    let (lane, flags) = (wind_down.plan.lane?, node.slot(Role::WindDown)?);
    let (mark, working, due) =
        (lane.get(), lane.set(&quote!(#FAILURE)), lane.set(&quote!(#SUCCESS)));
    let (wound, first) = (node.rest(0), number(node.plan.rests.end));

    // Both a tick and a halt carry the wind-down on.
    let (name, own) = (node.name("wind_down_"), wind_down.in_own_method());
    let (unexcuse, step) = (send(Notice::Ticked, &own), tick_in_lane(&own, &quote!(outcome)));
    let body =
        quote!(#unexcuse let outcome = #step; #flags = __bt::WindDown::ticked(outcome); outcome);
    node.tree.method(
        &quote!(#[inline] fn #name),
        &quote!(),
        &own.nodes,
        &quote!(-> __bt::Mark),
        &body,
    );
    let wind = Tree::call(&name, &quote!(), &wind_down.nodes);

    let work_tick = tick(work);
    let tick = quote!('rule: {
        if starts { #working }
        let result = if starts || at >= #first { #work_tick } else { at - #wound };
        if __bt::runs(result) { break 'rule result; }
        match #wind {
            #SUCCESS => result,
            #FAILURE => #FAILURE,
            _ => #wound + result,
        }
    });

    let [stop_work, stop_wind_down] =
        [work, wind_down].map(|child| stop_at(std::slice::from_ref(child)));
    let stop_work = if work.plan.below.may_wind_down() {
        quote!(if !#stop_work { break 'rule false; })
    } else {
        stop_work
    };
    let how = wind_down.plan.below.may_wind_down().then(|| quote!(let how = __bt::How::AtOnce;));
    let is_own = matches!(node.plan.slot(Role::WindDown), Some(Slot::Kept(..)));
    let forget = is_own.then(|| quote!(#flags = __bt::WindDown::IDLE;));
    let stop_below = Some(quote!('rule: {
        if #mark == #FAILURE {
            #stop_work
            #due
        }
        match how {
            __bt::How::Begin => false,
            __bt::How::CarryOn if #flags.has_had_its_tick() => false,
            __bt::How::CarryOn => !__bt::runs(#wind) && { env.wake_now(); true },
            __bt::How::AtOnce | __bt::How::CutShort => {
                #how
                let at = #mark;
                #stop_wind_down;
                #forget
                true
            }
        }
    }));
    Some(Rule { tick, stop_below, ..Rule::default() })
}
