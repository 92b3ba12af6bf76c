//! `Suspend`. The lane of `meanwhile` has `SUCCESS` once that has succeeded.

use proc_macro2::TokenStream;
use quote::quote;

use super::book::in_book;
use super::halting::{Halts, stop_own_lane};
use super::notices::{Notice, send};
use super::parallel::deciding;
use super::rule::{FAILURE, Rule, SUCCESS};
use super::ticking::{clear_lanes, tick_in_lane};
use crate::adapt::Key;
use crate::emit::Node;
use crate::tokens::number;

pub fn suspend(node: &Node<'_>) -> Option<Rule> {
    let (children, runs) = (node.children(), node.rest(0));
    let (work, meanwhile) = (children.first()?, children.get(1));
    let stop = in_book(node, work, &stop_own_lane(work));
    let stops =
        Halts::write(node, node.name("stop_work_of_"), &node.nodes, &work.plan.below, &[stop]);
    let halts = meanwhile.map(Halts::of_lane);
    let may_wait = node.plan.below.may_wind_down();
    let halting: Vec<_> =
        [&stops].into_iter().chain(&halts).map(|halts| halts.as_step(may_wait)).collect();
    let all = Halts::of(node, &halting);

    let [stop, settle] = [quote!(__bt::How::Stop), quote!(__bt::How::Settle)]
        .map(|how| stops.has_stopped(&how, &quote!(#FAILURE)));
    let settle = if work.plan.below.may_wind_down() { settle } else { quote!(true) };
    let Meanwhile { halt, carry_on, tick } = match (meanwhile, &halts) {
        (Some(meanwhile), Some(halts)) => Meanwhile::of(meanwhile, halts)?,
        _ => Meanwhile::default(),
    };
    let [restart, excuse] = [Notice::Suspended, Notice::WindsDown].map(|notice| send(notice, work));
    let excuse = work.plan.lane.zip(excuse).map(|(lane, excuse)| {
        let mark = lane.get();
        quote!(if __bt::runs(#mark) { #excuse })
    });
    let (ask, clear) = (node.attempt(Key::Argument("while"), None)?, clear_lanes(&children));
    let tick_work = tick_in_lane(work);
    let tick_work = in_book(node, work, &quote!(outcome = #tick_work;));
    let decide = quote!('decide: {
        #clear
        let answer = #ask;
        if answer.is_none() { break 'decide #FAILURE; }
        let suspends = __bt::holds(answer);
        if suspends { _ = #stop; } else { #halt }
        let mut stopped = #settle;
        #carry_on
        if stopped && !suspends {
            let outcome;
            #tick_work
            if __bt::runs(outcome) { break 'rule #runs; }
            break 'decide outcome;
        }
        if suspends { #restart }
        if stopped { #tick }
        #excuse
        break 'rule #runs;
    });
    Some(Rule {
        tick: deciding(node, &decide, &all, &quote!()),
        stop_below: all.below(),
        ..Rule::default()
    })
}

/// Statements for the second child.
#[derive(Default)]
struct Meanwhile {
    halt: TokenStream,
    /// Clears `stopped` while it winds down.
    carry_on: Option<TokenStream>,
    tick: TokenStream,
}

impl Meanwhile {
    fn of(child: &Node<'_>, halts: &Halts<'_>) -> Option<Self> {
        let (lane, end) = (child.plan.lane?, number(child.plan.marks.end));
        let (mark, idle) = (lane.get(), lane.set(&quote!(#FAILURE)));
        let begin = halts.has_stopped(&quote!(__bt::How::Begin), &quote!(#FAILURE));
        let (carry_on, tick) = (halts.carry_on(), tick_in_lane(child));
        Some(Self {
            halt: quote!(match #mark {
                #FAILURE | #SUCCESS => { #idle }
                lane if lane < #end => { env.wake_now(); _ = #begin; }
                _ => {}
            }),
            carry_on: (child.plan.below.may_wind_down())
                .then(|| quote!(stopped &= #mark < #end || #carry_on;)),
            tick: quote!(if #mark != #SUCCESS {
                match #tick {
                    #FAILURE => break 'decide #FAILURE,
                    #SUCCESS => env.wake_now(),
                    _ => {}
                }
            }),
        })
    }
}
