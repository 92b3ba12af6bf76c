//! `Repeat`, `Retry` and `KeepRunningUntilFailure`. A loop rests at its own mark between runs.

use bt_syntax::catalog::FIRST;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::notices::{Notice, send};
use super::phrases::on_start;
use super::rule::{Ending, Rule, SUCCESS};
use super::ticking::tick;
use super::timers;
use crate::adapt::Key;
use crate::emit::Node;
use crate::lower::Role;
use crate::model::{Argument, Count, Time};

/// When the next run starts.
#[derive(Default)]
struct Pace {
    /// Statements that come first in every tick.
    keep_time: TokenStream,
    /// The counts until it is due, in a tick that comes between runs.
    left: Option<TokenStream>,
    /// The same right after a run that another will follow.
    left_after_run: Option<TokenStream>,
    /// A statement for a run that goes on.
    while_running: TokenStream,
}

/// It yields after a run that took one tick, and at once restarts one that had been running.
pub fn looping(node: &Node<'_>, go_on: Ending) -> Option<Rule> {
    let (child, rest) = (node.children().pop()?, node.rest(0));
    let Pace { keep_time, left, left_after_run, while_running } = pace(node)?;
    let Counting { read, set, was_last } = count(node, go_on);
    let (excuse, again) = (send(Notice::Waits, &child), send(Notice::Again, &child));
    let wait = left.map(|left| {
        quote!(if at == #rest {
            let left = #left;
            if env.waits_for(left, false) { #excuse break 'rule #rest; }
        })
    });
    let ask = node.attempt(Key::Argument("while"), None).map(|holds| {
        quote!(if at <= #rest {
            match #holds {
                __bt::Some(__bt::Status::Success) => {}
                answer => break 'rule __bt::outcome(answer.is_some()),
            }
        })
    });
    let started = child.rest(0);
    let yield_or_wait = if let Some(left) = left_after_run {
        quote!(if at < #started || #left != 0 { env.waits(); break 'rule #rest; })
    } else {
        quote!(if at < #started { break 'rule #rest; })
    };
    let (pause, child) = (begin_pause(node), tick(&child));
    Some(Rule::of(quote!('rule: {
        #keep_time
        #read
        #wait
        let mut at = at;
        loop {
            #ask
            let outcome = #child;
            #set
            if outcome != #go_on #was_last { #while_running break 'rule outcome; }
            #pause
            env.wake_now();
            #yield_or_wait
            #again
            at = #rest;
        }
    })))
}

pub fn keep_running(node: &Node<'_>) -> Option<Rule> {
    let (child, rest) = (tick(&node.children().pop()?), node.rest(0));
    Some(Rule::of(quote!(match #child {
        #SUCCESS => { env.wake_now(); #rest }
        outcome => outcome,
    })))
}

/// How the runs are counted.
#[derive(Default)]
struct Counting {
    /// A statement that asks the user's code for the count, before the first run.
    read: TokenStream,
    /// Statements that store a literal count, unless the first `outcome` has ended the loop.
    set: TokenStream,
    /// The rest of the test that ends the loop after a run.
    was_last: TokenStream,
}

fn count(node: &Node<'_>, go_on: Ending) -> Counting {
    let Some(left) = node.slot(Role::Count) else { return Counting::default() };
    let was_last = quote!(|| #left.is_last());
    if let Some(Count::Literal(count)) = node.arguments().count(FIRST) {
        let (count, rest, ends) = (Literal::u32_unsuffixed(*count), node.rest(0), go_on.other());
        let set = quote! {
            if outcome == #ends { break 'rule outcome; }
            if at < #rest { #left = #count; }
        };
        return Counting { set, was_last, ..Counting::default() };
    }
    let count = node.hook(Key::Argument(FIRST));
    let read = quote!(if starts {
        #left = __bt::Count::widen(#count);
        if #left == 0 { break 'rule #go_on; }
    });
    Counting { read, was_last, ..Counting::default() }
}

fn pace(node: &Node<'_>) -> Option<Pace> {
    if let Some(period) = node.arguments().time("every") {
        return every(node, period);
    }
    let key = Key::Argument("pause");
    let keep = match node.arguments().get("pause") {
        Some(Argument::Time(time)) => timers::kept(node, key, time)?.into_iter().next()?,
        Some(Argument::Doubling(first, longest)) => {
            let (next, first) = (node.slot(Role::NextPause)?, timers::length(node, key, first)?);
            let [keep, longest] = timers::kept(node, Key::Longest, longest)?;
            quote!(#next = #first.counts.into(); #keep #next = #next.min(#longest.into());)
        }
        _ => return Some(Pace::default()),
    };
    Some(Pace {
        keep_time: on_start(&keep),
        left: pause_timer(node, &quote!(false)),
        left_after_run: Some(quote!(left)),
        ..Pace::default()
    })
}

fn pause_timer(node: &Node<'_>, starts: &TokenStream) -> Option<TokenStream> {
    timers::count_down(node, starts).or_else(|| timers::timer(node, "pause", starts))
}

/// Statements that start the pause after a failed attempt, and bind what is `left` of it.
fn begin_pause(node: &Node<'_>) -> Option<TokenStream> {
    let (pause, start) = (node.arguments().get("pause")?, pause_timer(node, &quote!(true))?);
    let Some(left) = node.slot(Role::Left) else { return Some(quote!(let left = #start;)) };
    let take = match pause {
        Argument::Doubling(_, longest) => {
            let (next, [_, longest]) =
                (node.slot(Role::NextPause)?, timers::kept(node, Key::Longest, longest)?);
            quote!(#left = #next; #next = #next.doubled(#longest.into());)
        }
        Argument::Time(time) => {
            let [_, length] = timers::kept(node, Key::Argument("pause"), time)?;
            quote!(#left = #length;)
        }
        _ => return None,
    };
    let jitter =
        node.hook(Key::Argument("jitter")).map(|jitter| quote!(#left = #left.jittered(#jitter);));
    Some(quote!(#take #jitter let left = #start;))
}

/// A run is owed once a multiple of the period has passed. Further ones are dropped.
fn every(node: &Node<'_>, period: &Time) -> Option<Pace> {
    let (reading, owed, clock) = (node.slot(Role::Reading)?, node.slot(Role::Owed)?, node.clock());
    let mut period = timers::length(node, Key::Argument("every"), period)?;
    let (mut keep, mut follow) = (quote!(), quote!(since(&mut #reading, starts, #clock)));
    if let Some(left) = node.slot(Role::Left) {
        let (counts, slack) = (node.slot(Role::Length)?, node.slot(Role::LengthSlack)?);
        let kept = quote!(__bt::Length { counts: #counts, slack: #slack });
        keep = quote!(if starts { #kept = #period; });
        (period, follow) = (kept, quote!(down(&mut #reading, &mut #left, starts, #clock)));
    }
    let (slack, id) = (node.slot(Role::Slack).unwrap_or(quote!(0)), node.id());
    let is_cut_short = quote!(env.unless_cut_short(#id, starts, 1) == 0);
    let show_clock = timers::show_clock(node);
    let until_due = quote!(if #owed == 0 { beat } else { #owed = 0; 0 });
    Some(Pace {
        keep_time: quote! {
            #keep
            #show_clock
            let (period, is_cut_short) = (#period, #is_cut_short);
            let beat = __bt::Beat { period, slack: &mut #slack, owed: &mut #owed, is_cut_short }.#follow;
        },
        left_after_run: Some(quote!((#until_due))),
        left: Some(until_due),
        // A run may take longer than the counter's range, and the multiples must outlast it.
        while_running: quote!(env.wake_if_running(outcome, __bt::LONGEST_SLEEP);),
    })
}
