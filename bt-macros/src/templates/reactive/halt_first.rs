//! The children of a `halt_first` node, in halves: a command in the earlier halts the later.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::span::Span;
use crate::emit::{Node, Nodes, Tree, Types, halves, rows_of};
use crate::lower::{Below, Plan};
use crate::templates::halting::{Halts, Step};
use crate::templates::rule::FAILURE;
use crate::templates::wide;
use crate::tokens::{number, range};

impl<'a> Span<'a> {
    pub fn halting_first(&self) -> (Halts<'a>, TokenStream) {
        (
            Halts::of(self.node, self.stops()),
            self.steps(self.node.plan.is_exposed, &quote!(__bt::Outermost)),
        )
    }

    fn part(&self, plans: &'a [Plan], nodes: Nodes<'a>) -> Self {
        Self { plans, nodes, ..*self }
    }

    fn halves(&self) -> [Self; 2] {
        <[_; 2]>::from(halves(self.plans)).map(|plans| self.part(plans, self.nodes.of(plans)))
    }

    fn name(&self, verb: &str) -> Ident {
        let rows = rows_of(self.plans);
        format_ident!("{verb}_rows_{}_to_{}", rows.start, rows.end - 1)
    }

    /// Whether a command in the earlier half may have to halt something in the later.
    fn has_rivals(&self) -> bool {
        let (earlier, later) = halves(self.plans);
        let earlier = Below::of(earlier);
        (earlier.commands || earlier.has_subtrees())
            && later.iter().any(|plan| !plan.marks.is_empty())
    }

    /// The steps of a halt. Those of a later half that has rivals are in a method of their own.
    fn stops(&self) -> Vec<Step> {
        if self.plans.len() == 1 {
            return self.children().iter().map(|child| self.stop(child)).collect();
        }
        let [earlier, later] = self.halves();
        let mut stops = earlier.stops();
        if !self.has_rivals() {
            stops.extend(later.stops());
            return stops;
        }
        let own = later.part(later.plans, later.nodes.as_parameter());
        let halts = Halts::write(self.node, later.name("stop"), &later.nodes, own.stops());
        own.write_displace(&Below::of(earlier.plans), &halts.within(&own.nodes));
        stops.push(halts.as_step(false));
        stops
    }

    /// What a command in the `earlier` children calls just before it starts.
    fn write_displace(&self, earlier: &Below, halts: &Halts<'_>) {
        let ends = self.plans.first().zip(self.plans.last());
        let marks =
            range(&ends.map(|(first, last)| first.marks.start..last.marks.end).unwrap_or_default());
        let winds_down = self.node.tree.winds_down(&Below::of(self.plans)).unwrap_or(quote!(false));
        let halt = halts.halt(&quote!(at));
        let body = quote! {
            let at = if (#marks).contains(&old.at.get()) {
                env.wake_now();
                old.at.take()
            } else if #winds_down {
                #FAILURE
            } else {
                return true;
            };
            let outer = env.enter_phase(old.phase);
            let stopped = #halt;
            env.enter_phase(outer);
            stopped
        };
        let (Types { setting, frame, .. }, row) =
            (&self.node.tree.types, number(rows_of(self.plans).start));
        let nodes = match self.nodes.argument() {
            Some(_) if !self.nodes.is_pinned() => quote!(&mut &mut ref mut nodes),
            _ => quote!(nodes),
        };
        let (later, may_be_lent) = (self.nodes.ty(), earlier.lenders || earlier.has_subtrees());
        self.node.tree.implement(&quote!(__bt::Displace<#setting, #later, #row>), &self.nodes, &quote! {
            const MAY_BE_LENT: __bt::bool = #may_be_lent;

            fn displace<__E: __bt::Env<#setting>>(
                self, frame: &mut #frame, whole: &mut __E::Whole, old: &__bt::Old, #nodes: &mut #later, env: &mut __E,
            ) -> __bt::bool {
                #body
            }
        });
    }

    /// Ticks the earlier half with the later as its rival, and then the later. `is_open` says
    /// that there may be rivals further out, and `ground` whether some are this node's.
    fn steps(&self, is_open: bool, ground: &TokenStream) -> TokenStream {
        if self.plans.len() == 1 {
            return self.children().iter().map(|child| self.step(child)).collect();
        }
        let [earlier, later] = self.halves();
        if !self.has_rivals() {
            return [earlier, later].iter().map(|half| half.steps_apart(is_open, ground)).collect();
        }
        let (open, both) = self.nodes.opened();
        let (split, [first, second]) = both.split(&both.of(earlier.plans), &both.of(later.plans));
        let first = earlier.part(earlier.plans, first).steps_apart(true, &quote!(__bt::Nested));
        let (setting, row) = (&self.node.tree.types.setting, number(rows_of(later.plans).start));
        let (lent, then) = (second.borrow(), later.steps_apart(is_open, ground));
        let hide = self
            .hides_the_later(&second)
            .then(|| quote!(let mut rivals = rivals; let rivals = __bt::unnamed(&mut rivals);));
        quote! {
            {
                #open
                #split
                let rivals = __bt::FromRow::<#row, _, _>(self, old, #lent);
                #hide
                let env = &mut __bt::rivals::<#setting, #is_open, _, _, _>(env, #ground, rivals);
                #first
            }
            #then
        }
    }

    /// Whether it goes through `dyn`, since each of many earlier children would name all the closures in
    /// the `later` storage. That also builds the way from below a user's node, which a subtree may not
    /// have, and which could refuse an error that leaves the tree.
    fn hides_the_later(&self, later: &Nodes<'_>) -> bool {
        let (tree, (earlier, _)) = (self.node.tree, halves(self.plans));
        let (_, closures) = tree.generics(later);
        let may_refuse = tree.adapted.has_else && Below::of(earlier).has_subtrees();
        earlier.len().min(closures.len()) > wide::IN_A_ROW && !may_refuse
    }

    /// The same as `steps`, but many children get a method, since rustc's time grows faster than a
    /// function. The last child ends the rule, so it stays there.
    fn steps_apart(&self, is_open: bool, ground: &TokenStream) -> TokenStream {
        let Node { tree, plan, .. } = self.node;
        let has_the_last = self.plans.last().is_some_and(|last| last.end_row == plan.end_row);
        if self.plans.len() <= wide::IN_A_ROW || has_the_last {
            return self.steps(is_open, ground);
        }
        let own = self.part(self.plans, self.nodes.as_parameter());
        let (name, steps) = (self.name("tick"), own.steps(is_open, &quote!(ground)));
        let (setting, inline) = (&tree.types.setting, wide::inline(plan.children.len()));
        tree.method(
            &quote!(#inline fn #name),
            &quote!(old: &__bt::Old, ground: impl __bt::Ground<#setting, __E>,),
            &own.nodes,
            &quote!(-> __bt::Option<(__bt::Mark, __bt::Mark)>),
            &quote!(__bt::Some('pass: { #steps return __bt::None; })),
        );
        let call = Tree::call(&name, &quote!(old, #ground,), &self.nodes);
        quote!(if let __bt::Some(outcome) = #call { break 'pass outcome; })
    }
}
