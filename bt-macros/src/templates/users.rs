//! A user's `Control` or `Decorator`. Each child has a lane, and one method serves all requests.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::finding;
use super::halting::Halts;
use super::lanes::halts_of;
use super::leaves::next_tick;
use super::notices::{Notice, send};
use super::parallel::deciding;
use super::phrases::{and, when};
use super::rule::{FAILURE, Rule};
use super::ticking::{clear_lanes, tick_in_lane};
use crate::adapt::Key;
use crate::emit::{Node, Nodes, Tree};
use crate::lower::Lane;
use crate::tokens::{number, snake_case};

pub fn users_own(node: &Node<'_>) -> Option<Rule> {
    let (children, winds_down, runs) = (node.children(), node.winds_down(), node.rest(0));
    let halts: Vec<_> = children.iter().map(halts).collect();
    let stops = halts.iter().map(|halts| halts.as_step(winds_down.is_some())).collect();
    let all = Halts::of(node, stops);

    let (value, below) =
        (node.nodes.item(node.plan.row, Key::Value), node.nodes.of(&node.plan.children));
    write_serve(node, &below.as_parameter(), &halts);
    let (split, [value, below]) = node.nodes.split(&value, &below);
    let (serve, [value, role]) = (
        Tree::call(&node.name("serve_"), &quote!(request, index,), &below),
        node.value_in(&value)?,
    );
    let (setting, len, is_running) =
        (&node.tree.types.setting, number(children.len()), is_running(&children));
    let carry_on = winds_down.as_ref().map(|winds_down| {
        let carry_on = all.carry_on();
        when(winds_down, quote!(#carry_on;))
    });
    let resume = resume(node)?;
    let (clear, next_tick) = (clear_lanes(&children), next_tick(node)?);
    let decide = quote!({
        #clear
        #resume
        #carry_on
        let status = {
            #split
            let (value, context) = (#value, env.context(whole));
            let children = &mut __bt::children::<#setting, _, _, _, #len>(
                frame,
                env,
                |index, frame| #is_running,
                |request, index, frame, whole, env| #serve,
            );
            if starts { #role::on_start(value, children, context) } else { #role::on_running(value, children, context) }
        };
        #next_tick
        match __bt::rest_at(status, #runs) {
            #runs => break 'rule #runs,
            outcome => (outcome, #FAILURE),
        }
    });
    let (id, [value, role]) = (node.id(), node.value()?);
    let announce = node.for_checker(quote!(env.calls(#id, __bt::Call::OnHalted);));
    Some(Rule {
        tick: deciding(node, &decide, &all, &next_tick),
        stop_below: all.below(),
        while_waiting: next_tick,
        // One that has given its result is not told: its run has ended already.
        last_words: quote!(if at == #runs && !__E::ONLY_FREEZES {
            if env.keeps_places(how) {
                #role::on_suspended(#value, env.context(whole));
            } else {
                #announce
                #role::on_halted(#value, env.context(whole));
            }
        }),
        ..Rule::default()
    })
}

fn resume(node: &Node<'_>) -> Option<TokenStream> {
    let (context, [value, role]) = (&node.tree.types.context, node.value()?);
    let check = format_ident!("resumable_{}", snake_case(node.kind()));
    Some(quote!(if __E::SUSPENDS && env.resumes(starts) {
        __bt::#check::<#context, __E, _>(#value);
        #role::on_resumed(#value, env.context(whole));
    }))
}

/// The method that halts one child, and then resets it if that is to follow.
fn halts<'a>(child: &Node<'a>) -> Halts<'a> {
    let reset = child.winds_down().and_then(|_| send(Notice::Reset, &child.in_own_method()));
    halts_of(child, reset.map(|reset| quote!(if lane.is_resetting() { #reset })))
}

fn is_running(children: &[Node<'_>]) -> TokenStream {
    let arms: Vec<_> = (children.iter().enumerate())
        .filter_map(|(index, child)| {
            let lane = child.plan.lane?.place();
            // Only a wind-down leaves a tag that says otherwise.
            let may_wait = child.plan.below.may_wind_down();
            let runs = if may_wait {
                quote!(#lane.is_running())
            } else {
                quote!(__bt::runs(#lane.mark()))
            };
            Some((index, runs))
        })
        .collect();
    finding::pick(&quote!(index), &arms, &quote!(false))
}

fn write_serve<'a>(node: &Node<'a>, nodes: &Nodes<'a>, halts: &[Halts<'a>]) {
    let arms: Vec<_> = (node.children().iter().zip(halts).enumerate())
        .map(|(index, (child, halts))| {
            let child = child.within(nodes);
            (index, serve(&child, &halts.within(&child.nodes)))
        })
        .collect();
    let (name, body) = (
        node.name("serve_"),
        finding::choose(&quote!(index), &arms, &quote!(__bt::Status::Failure)),
    );
    let inputs = quote!(request: __bt::Request, index: __bt::usize,);
    node.tree.method(&quote!(#[inline] fn #name), &inputs, nodes, &quote!(-> __bt::Status), &body);
}

/// A child that winds down is left alone by a tick, and is reset when it has stopped.
fn serve(child: &Node<'_>, halts: &Halts<'_>) -> TokenStream {
    let tick = tick_in_lane(child);
    let [before, after, reset] =
        [Notice::Ticked, Notice::Decided, Notice::Reset].map(|notice| send(notice, child));
    let waits = child.plan.lane.map(Lane::place).zip(child.winds_down());
    let leave_alone = waits.as_ref().map(|(lane, winds_down)| {
        let is_halting = and(winds_down, &quote!(#lane.is_halting()));
        quote!(__bt::Request::Tick if #is_halting => __bt::Status::Running,)
    });
    let reset_later = waits
        .filter(|_| reset.is_some())
        .map(|(lane, _)| quote!(if request == __bt::Request::Reset { #lane.reset_later(); }));
    let halt = halts.halt_or(&quote!(#reset_later break 'rule __bt::Status::Running;));
    let halt = child.plan.lane.map(|_| quote!(let at = #FAILURE; #halt));
    let reset = reset.map(|reset| quote!(if request == __bt::Request::Reset { #reset }));
    quote!(match request {
        #leave_alone
        __bt::Request::Tick => { #before let outcome = #tick; #after __bt::status(outcome) }
        _ => 'rule: { #halt #reset __bt::Status::Failure }
    })
}
