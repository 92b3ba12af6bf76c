//! Finds the slots that decide the next tick. Nothing is cleared when a run ends, so comparing and
//! hashing a tree follow its marks to the slots that are in use.

use bt_syntax::catalog::Flow;
use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::field;
use crate::lower::{Lane, Lowered, Plan, Role, Slot, Width};
use crate::tokens::{number, range};

/// The length of the array `live`, and statements that fill it in from `frame`.
pub fn live_slots(lowered: &Lowered) -> (usize, TokenStream) {
    let (slots, top) = (Slots(&lowered.slots), &lowered.top);
    let root = slots.keep(lowered.root.slot());
    let (end, nodes) = (number(top.marks.end), slots.running(top));
    let memories: TokenStream = top.all().map(|plan| slots.memory(plan)).collect();
    let parked = (0..lowered.parked.0).map(|place| {
        let (index, place) = (number(lowered.slots.len() + place), number(place));
        quote!(live[#index] = frame.parked.get(#place) as __bt::u64;)
    });
    let statements = quote! {
        if frame.at.mark() > __bt::IDLE {
            #root
            let at = frame.at.mark() % #end;
            #nodes
        }
        #memories
        #(#parked)*
    };
    (lowered.slots.len() + lowered.parked.0, statements)
}

struct Slots<'a>(&'a [Slot]);

impl Slots<'_> {
    fn place(&self, slot: Slot) -> TokenStream {
        let index = number(self.0.binary_search(&slot).unwrap_or_default());
        quote!(live[#index])
    }

    fn keep(&self, slot: Slot) -> TokenStream {
        let (place, field) = (self.place(slot), field(slot));
        match slot.width() {
            // Its lane says all that outlasts a tick.
            Width::WindDown => TokenStream::new(),
            Width::Held | Width::HeldWait => quote!(#place = frame.#field.key().into();),
            _ => quote!(#place = frame.#field as __bt::u64;),
        }
    }

    fn keep_if(&self, plan: &Plan, wanted: impl Fn(Role, Slot) -> bool) -> TokenStream {
        let slots = plan.slots.iter().filter(|&&(role, slot)| wanted(role, slot));
        slots.map(|&(_, slot)| self.keep(slot)).collect()
    }

    /// What a node keeps between runs.
    fn memory(&self, plan: &Plan) -> TokenStream {
        let Some(memory) = plan.slot(Role::Memory) else { return TokenStream::new() };
        let timer = self.keep_if(plan, |role, _| role != Role::Memory);
        let (field, memory) = (field(memory), self.keep(memory));
        let timer = (!timer.is_empty()).then(|| quote!(if frame.#field.is_counting() { #timer }));
        quote!(#memory #timer)
    }

    /// The slots of a node and of those below it, if `at` says that it runs.
    fn running(&self, plan: &Plan) -> TokenStream {
        let is_shared = |slot| matches!(slot, Slot::Shared(..));
        let own = self.keep_if(plan, |role, slot| is_shared(slot) && !plan.lends(role));
        let (rest, lent) =
            (number(plan.rests.start), self.keep_if(plan, |role, _| plan.lends(role)));
        let lent = (!lent.is_empty()).then(|| quote!(if at == #rest { #lent }));
        let mut children: Vec<_> =
            plan.children.iter().map(|child| self.child(plan, child)).collect();
        // Work that has stopped has left its slots to the wind-down.
        let wind_down =
            plan.children.last().and_then(|last| last.lane).filter(|_| plan.undoes_steps);
        if let (Some(mark), Some(work)) = (wind_down.map(Lane::get), children.first_mut()) {
            *work = quote!(if #mark == __bt::FAILURE { #work });
        }
        let (marks, all) = (range(&plan.running()), quote!(#own #lent #(#children)*));
        if all.is_empty() || plan.running().is_empty() {
            TokenStream::new()
        } else {
            quote!(if let #marks = at { #all })
        }
    }

    fn child(&self, parent: &Plan, child: &Plan) -> TokenStream {
        let (below, end) = (self.running(child), number(child.marks.end));
        if let Some(lane) = child.lane {
            let (place, mark) = (self.place(lane.slot()), lane.get());
            let shift = number(if let Lane::Quarter(_, shift) = lane { shift.into() } else { 0 });
            // Only these go by a lane's result.
            let has_result = !parent.is_users_own() && parent.kind.row().flow != Flow::FirstBeside;
            let with_tag = if let Lane::Tagged(_) = lane { lane.place() } else { mark.clone() };
            return quote!(if #has_result || __bt::runs(#mark) {
                #place |= (#with_tag as __bt::u64) << #shift;
                let at = #mark % #end;
                #below
            });
        }
        match child.parked.map(number).filter(|_| !below.is_empty()) {
            Some(place) => quote!({
                let at = if frame.parked.get(#place) == __bt::FAILURE { at } else { frame.parked.get(#place) };
                #below
            }),
            None => below,
        }
    }
}
