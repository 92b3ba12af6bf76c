//! How a parent halts a child that has a lane of its own.

use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, Step, stop_at};
use super::phrases::{or, statement};
use super::rule::FAILURE;
use crate::emit::Node;
use crate::tokens::number;

/// The step for a lane without a tag. Where other lanes may wait, it is left idle.
pub fn stop_lane(child: &Node<'_>, others_may_wait: bool) -> Step {
    let Some(lane) = child.plan.lane else { return Step { code: quote!(), may_wait: false } };
    let (mark, stop) = (lane.get(), stop_at(std::slice::from_ref(child)));
    let (end, may_wait) = (number(child.plan.marks.end), child.plan.below.may_wind_down());
    let code = if may_wait {
        let keep = lane.set(&quote!(env.lane_after(how, at, #end, has_stopped)));
        quote!(if let __bt::Some(at) = env.mark_to_stop(how, #mark, #end) {
            let has_stopped = #stop;
            #keep
            stopped &= has_stopped;
        })
    } else if others_may_wait {
        let idle = lane.set(&quote!(#FAILURE));
        quote!(if !__E::SUSPENDS || how.is_new() {
            let at = #mark;
            #stop
            if !env.keeps_places(how) { #idle }
        })
    } else {
        quote!({ let at = #mark; #stop })
    };
    Step { code, may_wait }
}

/// Statements that take the step for a lane with a tag, in a method that returns early if there is
/// none. They bind that `step`, and whether the child has `stopped`.
pub fn stop_tagged(child: &Node<'_>) -> Option<TokenStream> {
    let (lane, started) = (child.plan.lane?.place(), child.rest(0));
    let (winds_down, stop) = (child.winds_down(), stop_at(std::slice::from_ref(child)));
    let (done, stop) = if winds_down.is_some() {
        (quote!(true), stop)
    } else {
        let stop = statement(stop);
        (quote!(), quote!(#stop true))
    };
    // Later steps for its siblings reach it even if its subtrees turn out to have no wind-down.
    let may_wait =
        winds_down.map_or(quote!(false), |winds_down| or(&winds_down, &quote!(!how.is_new())));
    Some(quote! {
        let __bt::Some((step, at)) = env.for_lane(how, #lane, #started, #may_wait) else { return #done };
        let stopped = { let how = step; #stop };
        env.settle(&mut #lane, step, stopped);
    })
}

/// The method that does so. `then` is for when the child has stopped, and may read its old `lane`.
pub fn halts_of<'a>(child: &Node<'a>, then: Option<TokenStream>) -> Halts<'a> {
    let may_wait = child.plan.below.may_wind_down();
    let body = child.plan.lane.map(|lane| {
        let (lane, stop) = (lane.place(), stop_tagged(&child.in_own_method()));
        let [before, after] = then
            .map(|then| [quote!(let lane = #lane;), quote!(if stopped { #then })])
            .unwrap_or_default();
        let result = may_wait.then(|| quote!(stopped));
        quote!(#before #stop #after #result)
    });
    Halts::with_body(
        child,
        child.name("stop_lane_of_"),
        &child.nodes,
        may_wait,
        &body.unwrap_or_default(),
    )
}
