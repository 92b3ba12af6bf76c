//! The walk that takes a tree's live slots and values through bt-core's `Codec`, to save or to load
//! them. It follows the marks as a halt does, and knows the `phase` of each branch.
//!
//! Its order and its numbers are the stored form of a snapshot.

use bt_syntax::catalog::{FIRST, Flow, Kind};
use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::{at_first, field};
use crate::lower::{Lane, Lowered, Plan, Role, Slot, Width};
use crate::model::{Count, ValidNode};
use crate::tokens::{number, range};

/// A place is its node's row times this, plus one of the next three.
const PLACES_AT_A_NODE: usize = 8;
const HELD_BACK: usize = 0;
const YIELDED_BEFORE: usize = 1;
const FIRST_REST: usize = 2;

/// Gives the statements for the user's value in a row. They may read whether that node `runs`.
type Values<'a> = &'a dyn Fn(usize) -> Option<&'a TokenStream>;

/// The most numbers that it takes, and statements that read `frame`, `codec` and `standing`. `hz` is
/// the rate of the tree's clock.
pub fn saved_slots<'a>(
    lowered: &Lowered,
    root: &ValidNode,
    hz: &'a TokenStream,
    values: Values<'a>,
) -> (usize, TokenStream) {
    let mut walk = Walk { words: 1, hz, values };
    // An idle root has the place zero, like an idle child.
    let (places, top) = (places(vec![2, 1, 0], &lowered.top), walk.node(&lowered.top, root));
    // A branch is parked only while it winds down.
    let parked = (lowered.parked.0 > 0).then(|| quote!(codec.require(frame.parked.is_empty());));
    // A load sets only what is in use, such as two bits of a byte, and earlier runs have left the rest.
    let slots = lowered.slots.iter().filter(|slot| !matches!(slot, Slot::Root(_)));
    let (fields, values): (Vec<_>, Vec<_>) =
        slots.map(|&slot| (field(slot), at_first(slot))).unzip();
    let statements = quote! {
        if codec.loads() { #(frame.#fields = #values;)* }
        let (at, phase) = codec.root(&mut frame.at, #places, standing);
        #parked
        #top
    };
    (walk.words, statements)
}

struct Walk<'a> {
    words: usize,
    hz: &'a TokenStream,
    values: Values<'a>,
}

impl Walk<'_> {
    fn node(&mut self, plan: &Plan, node: &ValidNode) -> TokenStream {
        let marks = range(&plan.running());
        let runs =
            if plan.running().is_empty() { quote!(false) } else { quote!((#marks).contains(&at)) };
        let (memory, mut own) =
            (plan.slot(Role::Memory).map(|slot| self.memory(plan, slot)), quote!());
        if node.arguments.get("held").is_none() && !plan.running().is_empty() {
            own.extend(plan.slots.iter().map(|&(role, slot)| self.slot(plan, node, role, slot)));
        }
        let own = (!own.is_empty()).then(|| quote!(if #runs { #own }));
        let value = (self.values)(plan.row).map(|value| quote!({ let runs = #runs; #value }));
        let children = plan.children.iter().zip(&node.children);
        let mut children: Vec<_> =
            children.map(|(child, node)| self.child(plan, &runs, child, node)).collect();
        if let Some(left_in) = plan.slot(Role::LeftIn).map(field) {
            self.words += 1;
            children.insert(
                1,
                quote!(let phase = if #runs { codec.phase(&mut frame.#left_in, phase) } else { phase };),
            );
        }
        if let Some(owes_below) = plan.slot(Role::OwesBelow).map(field) {
            children.insert(0, quote!(let owed = codec.owed();));
            children.push(quote!(if #runs { frame.#owes_below = (codec.owed() != owed).into(); }));
        }
        quote!(#memory #own #value { #(#children)* })
    }

    /// A lane is in use while its `parent` `runs`.
    fn child(
        &mut self,
        parent: &Plan,
        runs: &TokenStream,
        child: &Plan,
        node: &ValidNode,
    ) -> TokenStream {
        let below = self.node(child, node);
        let Some(lane) = child.lane else { return below };
        // The place of a child that has finished is 1, whichever mark says so.
        let is_parallel = matches!(parent.kind, Kind::Parallel | Kind::ParallelAll);
        let places = places(if is_parallel { vec![1, 0] } else { vec![0, 1] }, child);
        let (mark, keep) = (lane.get(), lane.set(&quote!(at)));
        self.words += 1;
        let read = if parent.kind.row().flow == Flow::WindsDown && child.end_row == parent.end_row {
            quote!(let at = codec.wind_down(#mark, phase); #keep (at, phase))
        } else if let Lane::Tagged(_) = lane {
            let (lane, started) = (lane.place(), number(child.rests.start));
            self.words += 1;
            quote!(codec.tagged(&mut #lane, #places, #started, phase))
        } else {
            quote!(let at = codec.lane(#mark, #places); #keep (at, phase))
        };
        quote!({
            let (at, phase) = if #runs { #read } else { (__bt::FAILURE, phase) };
            #below
        })
    }

    fn memory(&mut self, plan: &Plan, slot: Slot) -> TokenStream {
        let field = field(slot);
        self.words += 1;
        let marks = match slot.width() {
            Width::Held | Width::HeldWait => {
                return quote!(frame.#field = __bt::Held::restored(codec.number(frame.#field.saved(), 1)););
            }
            // No result, failure and success.
            Width::Result => vec![2, 0, 1],
            _ => plan.children.iter().map(|child| child.yielded.unwrap_or_default()).collect(),
        };
        let marks = marks.into_iter().map(number);
        quote!(frame.#field.keep(codec.choice(frame.#field.mark(), &[#(#marks),*]));)
    }

    fn slot(&mut self, plan: &Plan, node: &ValidNode, role: Role, slot: Slot) -> TokenStream {
        let (place, hz) = (field(slot), self.hz);
        let place = quote!(frame.#place);
        let up_to = |method: TokenStream, most: TokenStream| {
            (1, quote!(#place = codec.#method(#place.into(), #most) as _;))
        };
        let long_left = plan.slot(Role::Left).filter(|left| left.width() == Width::U64).map(field);
        let (words, statement) = match (role, slot.width(), node.arguments.count(FIRST), long_left)
        {
            (Role::Memory | Role::LeftIn | Role::OwesBelow | Role::WindDown, ..)
            | (Role::Left, Width::U64, ..) => return quote!(),
            (Role::Reading, .., Some(left)) => {
                (3, quote!(codec.long_timer(&mut #place, &mut frame.#left, #hz, phase);))
            }
            (Role::Reading, ..) => (1, quote!(codec.timer(&mut #place, #hz, phase);)),
            (Role::Count, _, Some(Count::Literal(count)), _) => {
                up_to(quote!(count), quote!(#count))
            }
            (Role::Count, ..) => (2, quote!(#place = codec.wide_count(#place);)),
            (_, Width::U64, ..) => (2, quote!(#place = codec.long(#place);)),
            (Role::Successes | Role::Failures, ..) => {
                let children = number(plan.children.len());
                up_to(quote!(number), quote!(#children))
            }
            (Role::Owed, ..) => up_to(quote!(number), quote!(1)),
            (Role::Slack | Role::LengthSlack, ..) => up_to(quote!(number), quote!(999_999_999)),
            _ => up_to(quote!(number), quote!(__bt::LONGEST_SLEEP)),
        };
        self.words += words;
        let rest = number(plan.rests.start);
        if plan.lends(role) { quote!(if at == #rest { #statement }) } else { statement }
    }
}

/// The table of a lane: the `results`, and then the place of each of the child's marks.
fn places(mut results: Vec<usize>, child: &Plan) -> TokenStream {
    add_places(child, &mut results);
    let places = results.into_iter().map(number);
    quote!(&[#(#places),*])
}

fn add_places(plan: &Plan, places: &mut Vec<usize>) {
    let first = plan.row * PLACES_AT_A_NODE;
    places.extend(plan.yielded.map(|_| first + YIELDED_BEFORE));
    places.extend(plan.held_back().map(|_| first + HELD_BACK));
    places.extend((0..plan.rests.len()).map(|rest| first + FIRST_REST + rest));
    for child in plan.children.iter().filter(|child| child.lane.is_none()) {
        add_places(child, places);
    }
}
