//! `Finally` and `Using`. The wind-down's lane also says how far a halt has come: `FAILURE` while the
//! work has yet to stop, and `SUCCESS` when the wind-down is due.

use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, Step, stop_at};
use super::lanes::halts_of;
use super::notices::{Notice, send};
use super::rule::{FAILURE, Rule, SUCCESS};
use super::ticking::{clear_lanes, tick, tick_in_lane};
use crate::emit::{Node, Tree};
use crate::lower::{Role, Slot};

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
    if node.plan.undoes_steps {
        tick = quote!({ const { ::core::assert!(!__E::SUSPENDS, "{}", #UNDOES_STEPS) } #tick });
    }
    winding_down(node, &Work { tick, stop })
}

/// Its set-up may run while its work is suspended, so each has a lane.
pub fn using(node: &Node<'_>) -> Option<Rule> {
    let children = node.children();
    let [set_up, work, _] = children.as_slice() else { return None };
    let [gives_up, sets_up, works] = [2, 3, 4].map(|index| node.rest(index));
    let [set_up_halts, work_halts] = [set_up, work].map(|child| halts_of(child, None));
    let [halt_set_up, halt_work] =
        [&set_up_halts, &work_halts].map(|halts| halts.halt(&quote!(#FAILURE)));
    let [tick_set_up, tick_work] = [set_up, work].map(|child| tick_in_lane(child));
    // Only restored children owe anything when it resumes, so only those can make it wait.
    let is_saved = node.tree.lowered.is_saved;
    let end_work = is_saved.then(|| {
        quote!(if at == #gives_up {
            // A stop has ended the work's halt, and has run the wind-down.
            if resumes { break 'rule #FAILURE; }
            break 'work if #halt_work { #FAILURE } else { #gives_up };
        })
    });
    let end_old_set_up = set_up.plan.lane.filter(|_| is_saved).map(|lane| {
        let lane = lane.place();
        quote!(if !#lane.is_live() && !#halt_set_up { break 'work #sets_up; })
    });
    let clear = clear_lanes(&children);
    let tick = quote!('work: {
        #clear
        #end_work
        if starts || resumes || at == #sets_up {
            #end_old_set_up
            match #tick_set_up {
                #SUCCESS => {}
                #FAILURE => break 'work if !__E::SUSPENDS || #halt_work || !#is_saved { #FAILURE } else { #gives_up },
                _ => break 'work #sets_up,
            }
        }
        __bt::resting(#tick_work, #works)
    });
    // The set-up will start afresh, so it keeps no place.
    let Step { code, may_wait } = set_up_halts.as_step(true);
    let code = quote!({ let how = env.for_good(how); #code });
    let steps = vec![Step { code, may_wait }, work_halts.as_step(true)];
    let halts = Halts::write(node, node.name("stop_work_of_"), &node.nodes, steps);
    winding_down(node, &Work { tick, stop: halts.has_stopped(&quote!(how), &quote!(at)) })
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
    let body = quote!(env.winds_down(); #unexcuse let outcome = #step; #flags = __bt::WindDown::ticked(outcome); outcome);
    node.tree.method(&quote!(fn #name), &quote!(), &own.nodes, &quote!(-> __bt::Mark), &body);
    let wind = Tree::call(&name, &quote!(), &wind_down.nodes);

    let tick = quote!('rule: {
        let resumes = __E::SUSPENDS && env.resumes(starts);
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

    let mut stop_wind_down = stop_at(std::slice::from_ref(wind_down));
    stop_wind_down.extend(wind_down.plan.below.may_wind_down().then(|| quote!(;)));
    let is_own = matches!(node.plan.slot(Role::WindDown), Some(Slot::Kept(..)));
    let forget = is_own.then(|| quote!(#flags = __bt::WindDown::IDLE;));
    let stop_below = quote! {
        if #mark == #FAILURE || env.is_suspended(how) {
            if !(#stop) { return false; }
            if !env.owes(how) { return true; }
            #due
        }
        if how.is_at_once() {
            let (how, at) = (__bt::How::AT_ONCE, #mark);
            #stop_wind_down
            #forget
            return true;
        }
        how.ticks_wind_downs() && !#flags.has_had_its_tick() && !__bt::runs(#wind) && { env.wake_now(); true }
    };
    let halts = Halts::with_body(node, node.name("stop_below_"), &node.nodes, true, &stop_below);
    Some(Rule { tick, stop_below: halts.below(), ..Rule::default() })
}
