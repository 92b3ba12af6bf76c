//! `ReactiveSequence` and `ReactiveFallback`: from the first child on every tick.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::halting::{Halts, Parking, Step, stop_branch, stop_only_branch};
use super::notices::{Notice, send_below};
use super::phrases::{and, or, when};
use super::rule::{Ending, FAILURE, Rule};
use super::ticking::tick_from;
use super::wide;
use crate::emit::{Node, Nodes, Tree, Types, halves, rows_of};
use crate::lower::{Below, Plan};
use crate::tokens::{number, range};

pub fn reactive(node: &Node<'_>, go_on: Ending) -> Rule {
    let halts_first = halts_first(node);
    let all = Span { node, go_on, plans: &node.plan.children, nodes: node.nodes.clone() };
    let (halts, steps) = if halts_first { all.halting_first() } else { all.starting_first() };
    if !node.can_run() {
        return Rule::of(quote!('pass: { #steps }));
    }
    // A command that displaces the old child takes its mark.
    let [share, take_back] = if halts_first {
        let old = quote!(__bt::Old { at: __bt::Cell::new(at), phase: env.phase() });
        [quote!(let old = &#old;), quote!(let at = old.at.get();)]
    } else {
        Default::default()
    };
    let pass = quote! {
        #share
        let (outcome, not_reached) = 'pass: { #steps };
        #take_back
    };
    let Some(winds_down) = node.winds_down() else {
        let halt = halts.halt_or(&quote!());
        let tick = quote!('rule: { #pass if at >= not_reached { #halt } outcome });
        return Rule { tick, stop_below: halts.below(), ..Rule::default() };
    };
    let (carry_on, decided, result) = (halts.carry_on(), node.rest(1), go_on.other());
    let is_decided = and(&winds_down, &quote!(at == #decided));
    let carry_on_first = halts_first.then(|| when(&winds_down, quote!(#carry_on;)));
    let has_work = or(&winds_down, &quote!(at != #FAILURE));
    let (halt, excuse) = (halts.halt(&quote!(at)), send_below(Notice::WindsDown, node));
    let tick = quote!({
        let is_decided = #is_decided;
        let (outcome, at) = if is_decided {
            (#result, #FAILURE)
        } else {
            #carry_on_first
            #pass
            (outcome, if at >= not_reached { at } else { #FAILURE })
        };
        let stopped = !(#has_work) || #halt;
        if is_decided { #excuse }
        if stopped || __bt::runs(outcome) { outcome } else { #decided }
    });
    Rule { tick, stop_below: halts.below(), ..Rule::default() }
}

/// Where nothing can run, there is nothing to halt first.
fn halts_first(node: &Node<'_>) -> bool {
    node.arguments().get("halt_first").is_some() && node.can_run()
}

/// Some of the node's children, side by side.
struct Span<'a> {
    node: &'a Node<'a>,
    go_on: Ending,
    plans: &'a [Plan],
    nodes: Nodes<'a>,
}

impl<'a> Span<'a> {
    fn children(&self) -> Vec<Node<'a>> {
        let first = rows_of(self.plans).start;
        let sources = self.node.plan.children.iter().zip(&self.node.source.children);
        let sources = sources.skip_while(|(plan, _)| plan.row < first).take(self.plans.len());
        let child = |(plan, source)| Node { plan, source, ..self.node.clone() }.within(&self.nodes);
        sources.map(child).collect()
    }

    /// Breaks with the outcome, and with the first mark of the children that the tick has not
    /// reached. A child that winds down is not started again before that ends.
    fn step(&self, child: &Node<'_>) -> TokenStream {
        let (go_on, rest, marks) = (self.go_on, self.node.rest(0), &child.plan.marks);
        let (start, end) = (number(marks.start), number(marks.end));
        let at = if halts_first(self.node) { quote!(old.at.get()) } else { quote!(at) };
        let (at, later) = if marks.end < self.node.plan.marks.end {
            (quote!(__bt::unless_past(#at, #end)), quote!(#end))
        } else {
            (at, quote!(__bt::Mark::MAX))
        };
        let is_parked = Parking::of(std::slice::from_ref(child))
            .map(|Parking { mark, .. }| quote!(#mark != #FAILURE));
        let (is_parked, tick) = (is_parked.iter(), tick_from(child, &at));
        let result = if self.node.can_run() { quote!((outcome, #later)) } else { quote!(outcome) };
        let ending = if child.plan.end_row < self.node.plan.end_row {
            quote!(if outcome != #go_on { break 'pass #result; })
        } else if self.node.can_run() && self.node.winds_down().is_none() {
            quote!(break 'rule outcome;)
        } else {
            result
        };
        quote! {
            #(if #is_parked { break 'pass (#rest, #start); })*
            let outcome = #tick;
            #ending
        }
    }

    fn stop(&self, child: &Node<'_>) -> Step {
        stop_branch(self.node, std::slice::from_ref(child))
    }

    fn starting_first(&self) -> (Halts<'a>, TokenStream) {
        let (children, may_wait) = (self.children(), self.node.plan.below.may_wind_down());
        let halting = if may_wait {
            children.iter().map(|child| self.stop(child)).collect()
        } else {
            vec![stop_only_branch(&children)]
        };
        let mut steps: Vec<_> = children.iter().map(|child| self.step(child)).collect();
        let (last, earlier) = (steps.pop(), wide::in_order(&steps, &quote!('pass)));
        (Halts::of(self.node, halting), quote!(#earlier #last))
    }

    fn halting_first(&self) -> (Halts<'a>, TokenStream) {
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
        let mut rivals = quote!(__bt::FromRow::<#row, _, _>(self, old, #lent));
        let mut keep = None;
        if earlier.plans.len().min(self.node.tree.generics(&second).1.len()) > wide::IN_A_ROW {
            (keep, rivals) =
                (Some(quote!(let rivals = &mut #rivals;)), quote!(__bt::unnamed(rivals)));
        }
        quote! {
            {
                #open
                #split
                #keep
                let env = &mut __bt::rivals::<#setting, #is_open, _, _, _>(env, #ground, #rivals);
                #first
            }
            #then
        }
    }

    /// The same, but many children get a method, since rustc's time grows faster than a function.
    /// The last child ends the rule, so it stays there.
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
