//! `Suspend`. The lane of `meanwhile` has `SUCCESS` once that has succeeded.

use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, Step};
use super::lanes::{halts_of, stop_tagged};
use super::notices::{Notice, send, send_in};
use super::parallel::deciding;
use super::phrases::in_layer;
use super::rule::{FAILURE, Rule, SUCCESS};
use super::ticking::{clear_lanes, tick_in_lane};
use crate::adapt::Key;
use crate::emit::Node;

pub fn suspend(node: &Node<'_>) -> Option<Rule> {
    let (children, runs) = (node.children(), node.rest(0));
    let (work, meanwhile) = (children.first()?, children.get(1));
    let (stops, halts) = (stops_of(node, work), meanwhile.map(|child| halts_of(child, None)));
    let may_wait = node.plan.below.may_wind_down();
    let code = [&stops].into_iter().chain(&halts).map(|halts| halts.as_step(may_wait).code);
    // Only one of the two runs at a time, so they need no second pass.
    let all = Halts::of(node, vec![Step { code: code.collect(), may_wait }]);

    let stop = if work.plan.below.may_wind_down() {
        let step = stops.has_stopped(&quote!(how), &quote!(#FAILURE));
        quote!(__bt::stopping(suspends, |how| #step))
    } else {
        let step = stops.has_stopped(&quote!(__bt::How::STOP), &quote!(#FAILURE));
        quote!(!suspends || #step)
    };
    let [end_meanwhile, tick_meanwhile] = match (meanwhile, &halts) {
        (Some(meanwhile), Some(halts)) => in_the_meantime(meanwhile, halts)?,
        _ => Default::default(),
    };
    let [restart, excuse] = [Notice::Suspended, Notice::WindsDown].map(|notice| send(notice, work));
    let excuse = work.plan.lane.zip(excuse).map(|(lane, excuse)| {
        let mark = lane.get();
        quote!(if __bt::runs(#mark) { #excuse })
    });
    let (ask, clear) = (node.attempt(Key::Argument("while"), None)?, clear_lanes(&children));
    let tick_work = in_layer(node, work, tick_in_lane(work));
    let decide = quote!(('decide: {
        #clear
        let answer = #ask;
        if answer.is_none() { break 'decide #FAILURE; }
        let suspends = __bt::holds(answer);
        let mut stopped = #stop;
        #end_meanwhile
        if stopped && !suspends { break 'rule __bt::resting(#tick_work, #runs); }
        if suspends { #restart }
        if stopped { #tick_meanwhile }
        #excuse
        break 'rule #runs;
    }, #FAILURE));
    Some(Rule {
        tick: deciding(node, &decide, &all, &quote!()),
        stop_below: all.below(),
        ..Rule::default()
    })
}

/// The method that stops or halts the work. A stop runs to its end before a halt begins.
fn stops_of<'a>(node: &Node<'a>, work: &Node<'a>) -> Halts<'a> {
    let (mut body, may_wait) =
        (stop_tagged(work).unwrap_or_default(), work.plan.below.may_wind_down());
    if may_wait {
        let room = node.nodes.item(node.plan.row, Key::Spares);
        let lend = room.argument().and_then(|_| send_in(Notice::Spares, work, &quote!(pass)));
        let spares = lend.map(|lend| {
            let room = room.borrow();
            quote! {
                let mut spares = *#room;
                __bt::keep_spares(&mut spares, step, stopped, |pass| { #lend });
                *#room = spares;
            }
        });
        body = quote!(let mut how = how; loop {
            #body
            #spares
            if !stopped || env.keeps_places(how) || !env.keeps_places(step) { break stopped; }
            how = __bt::How::BEGIN;
        });
    }
    Halts::with_body(
        node,
        node.name("stop_work_of_"),
        &node.nodes,
        may_wait,
        &in_layer(node, work, body),
    )
}

/// A statement that halts the second child unless the node `suspends`, and clears `stopped` while it
/// winds down. And one that ticks it.
fn in_the_meantime(child: &Node<'_>, halts: &Halts<'_>) -> Option<[TokenStream; 2]> {
    let (lane, tick) = (child.plan.lane?.place(), tick_in_lane(child));
    let has_stopped = halts.halt(&quote!(#FAILURE));
    Some([
        quote!(if #lane.takes_a_halt(!suspends) { stopped &= #has_stopped; }),
        quote!(if #lane.mark() != #SUCCESS {
            match #tick {
                #FAILURE => break 'decide #FAILURE,
                #SUCCESS => env.wake_now(),
                _ => {}
            }
        }),
    ])
}
