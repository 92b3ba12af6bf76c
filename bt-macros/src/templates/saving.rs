//! The walk that takes a frame's live slots through bt-core's `Codec`, to save or to load them.
//!
//! Its order and its numbers are the stored form of a snapshot.

use bt_syntax::catalog::{FIRST, Flow};
use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::field;
use crate::lower::{Lane, Lowered, Plan, Role, Slot, Width};
use crate::model::{Count, ValidNode};
use crate::tokens::number;

/// A place is its node's row times this, plus one of the next three.
const PLACES_AT_A_NODE: usize = 8;
const HELD_BACK: usize = 0;
const YIELDED_BEFORE: usize = 1;
const FIRST_REST: usize = 2;

/// The most numbers that it takes, and statements that read `frame` and `codec`.
pub fn saved_slots(lowered: &Lowered, root: &ValidNode) -> (usize, TokenStream) {
    let mut walk = Walk { words: 0, statements: TokenStream::new() };
    // An idle root has the place zero, like an idle child.
    walk.lane(0, lowered.root, vec![2, 1, 0], Some(&lowered.top));
    walk.node(&lowered.top, root);
    (walk.words, walk.statements)
}

struct Walk {
    words: usize,
    statements: TokenStream,
}

impl Walk {
    fn add(&mut self, words: usize, statement: TokenStream) {
        self.words += words;
        self.statements.extend(statement);
    }

    /// `places` has those of the marks at which nothing runs.
    fn lane(&mut self, parent: usize, lane: Lane, mut places: Vec<usize>, child: Option<&Plan>) {
        if let Some(child) = child {
            add_places(child, &mut places);
        }
        let (parent, places, get) = (number(parent), places.into_iter().map(number), lane.get());
        let set = lane.set(&quote!(at));
        self.add(2, quote!(let at = codec.lane(#parent, #get, &[#(#places),*]); #set));
    }

    fn node(&mut self, plan: &Plan, node: &ValidNode) {
        let has_held = node.arguments.get("held").is_some();
        for &(role, slot) in &plan.slots {
            if role == Role::Memory {
                self.memory(plan, slot);
            } else if !has_held && !plan.running().is_empty() {
                self.slot(plan, node, role, slot);
            }
        }
        let (winds_down, row) = (plan.kind.row().flow == Flow::WindsDown, number(plan.row));
        if winds_down {
            self.add(0, quote!(codec.winds_down(#row);));
        }
        for (index, (child, node)) in plan.children.iter().zip(&node.children).enumerate() {
            // No snapshot is taken while a wind-down runs.
            let can_run = !(winds_down && index + 1 == plan.children.len());
            if let Some(lane) = child.lane {
                self.lane(plan.row, lane, vec![0, 1], can_run.then_some(child));
            }
            self.node(child, node);
        }
    }

    fn memory(&mut self, plan: &Plan, slot: Slot) {
        let field = field(slot);
        let marks = match slot.width() {
            Width::Held | Width::HeldWait => {
                let held = quote!(codec.number(0, frame.#field.saved(), 1));
                return self.add(1, quote!(frame.#field = __bt::Held::restored(#held);));
            }
            // No result, failure and success.
            Width::Result => vec![2, 0, 1],
            _ => plan.children.iter().map(|child| child.yielded.unwrap_or_default()).collect(),
        };
        let marks = marks.into_iter().map(number);
        self.add(1, quote!(let at = codec.choice(frame.#field.mark(), &[#(#marks),*]); frame.#field.keep(at);));
    }

    fn slot(&mut self, plan: &Plan, node: &ValidNode, role: Role, slot: Slot) {
        let (row, place) = (number(plan.row), field(slot));
        let place = quote!(frame.#place);
        let up_to = |method: TokenStream, most: TokenStream| {
            (1, quote!(#place = codec.#method(#row, #place.into(), #most) as _;))
        };
        let long_left = plan.slot(Role::Left).filter(|left| left.width() == Width::U64).map(field);
        let (words, statement) = match (role, slot.width(), node.arguments.count(FIRST), long_left)
        {
            (Role::WindDown, ..) | (Role::Left, Width::U64, ..) => return,
            (Role::Reading, .., Some(left)) => {
                (3, quote!(codec.long_timer(#row, &mut #place, &mut frame.#left);))
            }
            (Role::Reading, ..) => (1, quote!(#place = codec.timer(#row, #place);)),
            (Role::Count, _, Some(Count::Literal(count)), _) => {
                up_to(quote!(count), quote!(#count))
            }
            (Role::Count, ..) => (2, quote!(#place = codec.wide_count(#row, #place);)),
            (_, Width::U64, ..) => (2, quote!(#place = codec.long(#row, #place);)),
            (Role::Successes | Role::Failures, ..) => {
                let children = number(plan.children.len());
                up_to(quote!(number), quote!(#children))
            }
            (Role::Owed, ..) => up_to(quote!(number), quote!(1)),
            (Role::Slack | Role::LengthSlack, ..) => up_to(quote!(number), quote!(999_999_999)),
            _ => up_to(quote!(number), quote!(__bt::LONGEST_SLEEP)),
        };
        let child = number(plan.row + 1);
        let statement = if plan.lends(role) {
            quote!(if !codec.runs(#child) { #statement })
        } else {
            statement
        };
        self.add(words, statement);
    }
}

/// Adds the places of a node's marks, in the order of those.
fn add_places(plan: &Plan, places: &mut Vec<usize>) {
    let first = plan.row * PLACES_AT_A_NODE;
    places.extend(plan.yielded.map(|_| first + YIELDED_BEFORE));
    places.extend(plan.held_back().map(|_| first + HELD_BACK));
    places.extend((0..plan.rests.len()).map(|rest| first + FIRST_REST + rest));
    for child in plan.children.iter().filter(|child| child.lane.is_none()) {
        add_places(child, places);
    }
}
