//! `Parallel` and `ParallelAll`. A child's lane has 1 until its first tick, and `DONE` once it has
//! finished, however it did.

use std::collections::BTreeMap;

use bt_syntax::catalog::Kind;
use proc_macro2::TokenStream;
use quote::quote;

use super::halting::{Halts, Step};
use super::lanes::stop_lane;
use super::notices::{Notice, send, send_below};
use super::phrases::{and, on_start};
use super::rule::{FAILURE, Rule, SUCCESS};
use super::ticking::{keep_in, tick};
use super::wide;
use crate::adapt::Key;
use crate::emit::{Node, field};
use crate::lower::{Lane, Role, Slot};
use crate::model::Threshold;
use crate::tokens::number;

/// How results add up.
#[derive(Default)]
struct Tally {
    start: TokenStream,
    /// A statement that counts a child's `outcome`.
    count: TokenStream,
    /// A test that counts it, and says whether it decides.
    decides: Option<TokenStream>,
    /// The first child to finish decides, so none has finished before a tick.
    is_race: bool,
    /// The result if all children finish without one deciding, where that can be.
    at_the_end: Option<TokenStream>,
}

pub fn parallel(node: &Node<'_>) -> Option<Rule> {
    let (children, runs) = (node.children(), node.rest(0));
    let (tally, lanes) = (tally(node)?, Lanes::of(&children));
    let (load, store) = (lanes.load(), lanes.store());
    let (last, earlier) = children.split_last()?;
    let steps: Vec<_> = (earlier.iter().enumerate())
        .map(|(index, child)| step(index, child, &tally, &lanes, &quote!()))
        .collect();
    // While the last child runs, the others need no second look.
    let last_step = step(earlier.len(), last, &tally, &lanes, &quote!(#store break 'rule #runs;));
    let waits_for_all = node.kind() == Kind::ParallelAll;
    let steps =
        if waits_for_all { wide::all(&steps) } else { wide::in_order(&steps, &quote!('decide)) };
    let (start, are_done) = (on_start(&tally.start), lanes.are_done());
    let result = tally.at_the_end.iter();
    let pass = quote!(#start #steps #last_step #(if #are_done { break 'rule #result; })* #store);
    let halts = Halts::of(node, stops(node, &children));
    let mut how = quote!(how);
    let tick = if waits_for_all {
        quote!('rule: { #load #pass #runs })
    } else {
        if let Some(is_decided) = is_decided(node) {
            how = quote!(if #is_decided { env.for_halting(how) } else { how });
        }
        let decide =
            quote!({ #load let result = 'decide: { #pass break 'rule #runs; }; #store result });
        deciding(node, &decide, &halts, &quote!())
    };
    let tick = excusing_finished(node, &children, tick);
    Some(Rule { tick, stop_below: Some(halts.step(&how, &quote!(0))), ..Rule::default() })
}

/// Here `at` is the number of children that this tick has been through, and may have resumed.
fn stops(node: &Node<'_>, children: &[Node<'_>]) -> Vec<Step> {
    let step = |(index, child)| {
        let Step { mut code, may_wait } = stop_lane(child, node.plan.below.may_wind_down());
        if node.kind() == Kind::Parallel && index + 1 < children.len() && !code.is_empty() {
            let index = number(index);
            code = quote!({ let how = env.for_child(how, #index < at); #code });
        }
        Step { code, may_wait }
    };
    children.iter().enumerate().map(step).collect()
}

/// Ticks a child unless it has finished, and counts its result. `goes_on` is for when it has none.
fn step(
    index: usize,
    child: &Node<'_>,
    tally: &Tally,
    lanes: &Lanes,
    goes_on: &TokenStream,
) -> TokenStream {
    let (Tally { count, decides, is_race, .. }, index) = (tally, number(index));
    let (tick, decides) = (tick(child), decides.iter());
    let count = quote!(#count #(if #decides { break 'decide (outcome, #index); })*);
    let Some(lane) = child.plan.lane else {
        return quote!(if starts { let outcome = #tick; #count });
    };
    let place = lanes.place(lane.slot());
    let [rest, finish] =
        [quote!(outcome), quote!(__bt::DONE)].map(|mark| keep_in(lane, &place, &mark));
    let step = quote! {
        let outcome = #tick;
        if __bt::runs(outcome) { #rest #goes_on } else { #finish #count }
    };
    let mark = lane.get_in(&place);
    if *is_race {
        quote!({ let at = #mark; #step })
    } else {
        quote!({ let at = #mark; if at != __bt::DONE { #step } })
    }
}

/// The slots of the children's lanes, which no other node uses meanwhile.
struct Lanes {
    /// Each with the value that has 1 in all of its lanes.
    slots: BTreeMap<Slot, usize>,
    /// Lanes that share one byte are in a variable during a tick, and are stored once.
    shared: Option<Slot>,
}

impl Lanes {
    fn of(children: &[Node<'_>]) -> Self {
        let (mut slots, mut packed) = (BTreeMap::new(), None);
        for lane in children.iter().filter_map(|child| child.plan.lane) {
            let shift = if let Lane::Quarter(_, shift) = lane { shift } else { 0 };
            *slots.entry(lane.slot()).or_default() |= 1 << shift;
            packed = packed.or((shift > 0).then_some(lane.slot()));
        }
        Self { shared: packed.filter(|_| slots.len() == 1), slots }
    }

    fn place(&self, slot: Slot) -> TokenStream {
        let field = field(slot);
        if self.shared.is_some() { quote!(lanes) } else { quote!(frame.#field) }
    }

    fn load(&self) -> TokenStream {
        let (shared, new) =
            (self.shared.map(field).into_iter(), self.slots.values().copied().map(number));
        let places = self.slots.keys().map(|&slot| self.place(slot));
        let start = on_start(&quote!(#(#places = #new;)*));
        quote!(#(let mut lanes = frame.#shared;)* #start)
    }

    fn store(&self) -> Option<TokenStream> {
        self.shared.map(field).map(|field| quote!(frame.#field = lanes;))
    }

    fn are_done(&self) -> TokenStream {
        let places = self.slots.keys().map(|&slot| self.place(slot));
        if self.slots.is_empty() { quote!(true) } else { quote!(#(#places == 0)&&*) }
    }
}

/// Whether a node has its result, and only waits for wind-downs.
fn is_decided(node: &Node<'_>) -> Option<TokenStream> {
    let decided = node.rest(1);
    Some(and(&node.winds_down()?, &quote!(at >= #decided)))
}

/// For a node that halts its children once `decide` has given its result, and gives that when they
/// have stopped. `decide` also gives the `at` for `halts`, and `waiting` is for each later tick in
/// which they have not.
pub fn deciding(
    node: &Node<'_>,
    decide: &TokenStream,
    halts: &Halts<'_>,
    waiting: &TokenStream,
) -> TokenStream {
    let Some(is_decided) = is_decided(node) else {
        let halt = halts.halt_or(&quote!());
        return quote!('rule: { let (outcome, at) = #decide; #halt outcome });
    };
    let (decided, excuse) = (node.rest(1), send_below(Notice::WindsDown, node));
    let halt = halts.step(&quote!(how), &quote!(ticked));
    let waiting = (!waiting.is_empty()).then(|| quote!(if !stopped { #waiting }));
    quote!('rule: {
        let is_decided = #is_decided;
        let (outcome, ticked) = if is_decided { (at - #decided, 0) } else { #decide };
        let how = if is_decided { __bt::How::CARRY_ON } else { env.halt() };
        let stopped = #halt;
        if is_decided { #excuse #waiting }
        if stopped { outcome } else { #decided + outcome }
    })
}

/// A child that had finished is excused if the others only wait.
fn excusing_finished(node: &Node<'_>, children: &[Node<'_>], tick: TokenStream) -> TokenStream {
    let below = node.below();
    if !(below.waits || below.has_subtrees()) {
        return tick;
    }
    let (had_finished, excuses): (Vec<_>, Vec<_>) = (children.iter())
        .filter_map(|child| {
            let mark = child.plan.lane.map(Lane::get).into_iter();
            Some((quote!(!starts #(&& #mark == __bt::DONE)*), send(Notice::Waits, child)?))
        })
        .unzip();
    if excuses.is_empty() {
        return tick;
    }
    let indices = (0..excuses.len()).map(number);
    quote!({
        let (finished, before) = ([#(__E::DEBOUNCES && #had_finished),*], env.follow_leaves());
        let outcome = #tick;
        if __E::DEBOUNCES && env.only_waited(before) { #(if finished[#indices] { #excuses })* }
        outcome
    })
}

fn tally(node: &Node<'_>) -> Option<Tally> {
    let failures = node.slot(Role::Failures);
    if node.kind() == Kind::ParallelAll {
        let allowed = threshold(node, "failure").unwrap_or(quote!(1));
        return Some(Tally {
            start: quote!(#failures = #allowed;),
            count: quote!(if outcome == #FAILURE { #failures = #failures.saturating_sub(1); }),
            at_the_end: Some(quote!(__bt::outcome(#failures != 0))),
            ..Tally::default()
        });
    }
    let (decides, at_the_end) = match node.source.first_to_finish() {
        Some([true, true]) => (quote!(!__bt::runs(outcome)), None),
        Some([true, false]) => (quote!(outcome == #SUCCESS), Some(quote!(#FAILURE))),
        Some(_) => (quote!(outcome == #FAILURE), Some(quote!(#SUCCESS))),
        None => return counting(node),
    };
    Some(Tally {
        decides: Some(decides),
        is_race: at_the_end.is_none(),
        at_the_end,
        ..Tally::default()
    })
}

/// One of the thresholds is met by the last child at the latest.
fn counting(node: &Node<'_>) -> Option<Tally> {
    let (successes, failures) = (node.slot(Role::Successes)?, node.slot(Role::Failures)?);
    let [success, failure] = ["success", "failure"].map(|name| {
        threshold(node, name).map_or(quote!(__bt::None), |value| quote!(__bt::Some(#value)))
    });
    let children = number(node.plan.children.len());
    Some(Tally {
        start: quote!((#successes, #failures) = __bt::thresholds(#children, #success, #failure);),
        decides: Some(quote! {
            outcome == #SUCCESS && #successes.is_last() || outcome == #FAILURE && #failures.is_last()
        }),
        ..Tally::default()
    })
}

fn threshold(node: &Node<'_>, name: &'static str) -> Option<TokenStream> {
    match node.arguments().threshold(name)? {
        Threshold::Literal(value) => Some(quote!(#value)),
        Threshold::Constant(_) => node.hook(Key::Argument(name)),
    }
}
