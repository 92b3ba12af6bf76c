//! Picks each node's struct, and the smallest state that serves it.

use bt_syntax::catalog::{Arity, Kind};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::hooks::Role;
use super::marks::{self, Marked};
use super::{Assembler, Piece};
use crate::model::{Node, Operand, Rule, Threshold};

impl Assembler<'_, '_> {
    /// The root's child.
    pub(super) fn node(&mut self, node: &Node) -> Piece {
        let whole = self.marked(node);
        marks::under_root(whole, &self.runtime)
    }

    fn marked(&mut self, node: &Node) -> Marked {
        let own = self.rule(node);
        let mut children: Vec<_> = node.children.iter().map(|child| self.marked(child)).collect();
        let inlined = marks::split(&mut children, &self.runtime);
        let (children, marks) = marks::share(node.kind, children, &self.runtime);
        Marked { piece: self.joined(node, own, children), marks, inlined }
    }

    fn joined(&self, node: &Node, own: Piece, children: Vec<Piece>) -> Piece {
        let runtime = &self.runtime;
        let Piece { ty: rule_type, value: rule } = &own;
        match (node.kind.arity(), children.as_slice()) {
            (Arity::Leaf, _) => own,
            (_, [Piece { ty, value }]) => Piece {
                ty: quote!(#runtime::Wrap<#rule_type, #ty>),
                value: quote!(#runtime::Wrap { rule: #rule, child: #value }),
            },
            _ => {
                // The halves that each rule expects.
                let front = match node.kind {
                    Kind::WhileDoElse => 1,
                    Kind::TryCatch => children.len() - 1,
                    _ => children.len().div_ceil(2),
                };
                let Piece { ty, value } = self.slots(children, front);
                Piece {
                    ty: quote!(#runtime::Branch<#rule_type, #ty>),
                    value: quote!(#runtime::Branch { rule: #rule, #value }),
                }
            }
        }
    }

    /// The four type arguments and fields that hold `children`, with `front` of them in the first two.
    fn slots(&self, mut children: Vec<Piece>, front: usize) -> Piece {
        let back = children.split_off(front);
        let slots = [children, back].into_iter().flat_map(|mut half| {
            let later = half.split_off(half.len().div_ceil(2));
            [self.slot(half), self.slot(later)]
        });
        let (types, values): (Vec<_>, Vec<_>) =
            slots.map(|Piece { ty, value }| (ty, value)).unzip();
        let fields = ["a", "b", "d", "e"].map(|field| Ident::new(field, Span::call_site()));
        Piece { ty: quote!(#(#types),*), value: quote!(#(#fields: #values),*) }
    }

    fn slot(&self, mut children: Vec<Piece>) -> Piece {
        let runtime = &self.runtime;
        if children.len() < 2 {
            return children.pop().unwrap_or_else(|| Piece::unit(quote!(#runtime::Nil)));
        }
        let front = children.len().div_ceil(2);
        let Piece { ty, value } = self.slots(children, front);
        Piece { ty: quote!(#runtime::Group<#ty>), value: quote!(#runtime::Group { #value }) }
    }

    /// A leaf, or the rule of an inner node.
    fn rule(&mut self, node: &Node) -> Piece {
        let runtime = self.runtime.clone();
        let name = Ident::new(node.kind.name(), Span::call_site());
        let path = quote!(#runtime::#name);
        let children = node.children.len();
        match &node.rule {
            Rule::Plain if node.kind.arity() == Arity::Leaf => Piece::unit(path),
            Rule::Plain => Piece::constant(path),
            Rule::Reactive { halt_first } => {
                let order = if *halt_first { quote!(HaltFirst) } else { quote!(AfterStart) };
                Piece::constant(quote!(#path<#runtime::#order>))
            }
            Rule::Parallel { success, failure } => {
                let tally = self.tally(success.as_ref(), failure.as_ref(), children);
                constructed(&path, &[tally], Some(self.mask(children)))
            }
            Rule::ParallelAll { failure } => {
                let tally = constructed(
                    &quote!(#runtime::AllFinish),
                    &[self.threshold("failure", failure.as_ref(), children)],
                    None,
                );
                constructed(&quote!(#runtime::Parallel), &[tally], Some(self.mask(children)))
            }
            Rule::Switch { selector, has_every_arm } => constructed(
                &path,
                &[self.selection(selector, &node.children, *has_every_arm)],
                None,
            ),
            Rule::Loop(count) => constructed(&path, &[self.budget(count)], None),
            Rule::Timed(time) => {
                self.first_timed_node.get_or_insert(node.span);
                constructed(&path, &[self.timer(time)], None)
            }
            Rule::Scope { enter, exit } => {
                let hooks = [
                    self.optional_hook(Role::Enter, enter.as_ref()),
                    self.optional_hook(Role::Cleanup, exit.as_ref()),
                ];
                constructed(&path, &hooks, None)
            }
            Rule::Action { work, on_halted } => {
                let (leaf, work) = match work {
                    Operand::Function(code) => {
                        (quote!(#runtime::Act), self.hook(Role::Action, code))
                    }
                    Operand::Value(value) => {
                        (quote!(#runtime::UserAction), self.checked("action", value, None))
                    }
                };
                tuple(&leaf, &[work, self.optional_hook(Role::Cleanup, on_halted.as_ref())])
            }
            Rule::Async { make, on_halted } => {
                let on_halted = self.optional_hook(Role::Cleanup, on_halted.as_ref()).value;
                let (span, runtime) = self.at(make.span());
                Piece::inferred(
                    quote::quote_spanned!(span=> #runtime::future(__for, #make, #on_halted)),
                )
            }
            Rule::Condition(Operand::Function(code)) => {
                tuple(&quote!(#runtime::Ask), &[self.hook(Role::Condition, code)])
            }
            Rule::Condition(Operand::Value(value)) => {
                tuple(&quote!(#runtime::UserCondition), &[self.checked("condition", value, None)])
            }
            Rule::Probe(code) => tuple(&quote!(#runtime::Ask), &[self.hook(Role::Probe, code)]),
            Rule::SubTree { tree, lens: Some(lens) } => self.part_tree(tree, lens),
            Rule::SubTree { tree, lens: None } => {
                // A named tree is never pinned, so what it embeds must not need that.
                let Piece { ty, value } =
                    self.checked(if self.host.is_some() { "tree" } else { "node" }, tree, None);
                Piece { ty: quote!(#path<#ty>), value: quote!(#path { tree: #value }) }
            }
            Rule::Control(value) => constructed(
                &quote!(#runtime::UserControl),
                &[self.user_control(value, children)],
                Some(self.mask(children)),
            ),
            Rule::Decorator(value) => constructed(
                &quote!(#runtime::UserDecorator),
                &[self.checked("decorator", value, None)],
                None,
            ),
        }
    }

    fn mask(&self, children: usize) -> TokenStream {
        let runtime = &self.runtime;
        let (word, words) = match children {
            ..=8 => (quote!(u8), 1),
            9..=16 => (quote!(u16), 1),
            _ => (quote!(u32), children.div_ceil(32)),
        };
        quote!(#runtime::Bits<#runtime::#word, #words>)
    }

    /// Thresholds that the first child to finish meets, or only all of them, need no counters.
    fn tally(
        &mut self,
        success: Option<&Threshold>,
        failure: Option<&Threshold>,
        children: usize,
    ) -> Piece {
        use Threshold::Literal;

        let runtime = self.runtime.clone();
        let all = |threshold: &u8| usize::from(*threshold) == children;
        let (success_decides, failure_decides) = match (success, failure) {
            (Some(Literal(1)), Some(Literal(1))) => (true, true),
            (None, None | Some(Literal(1))) => (false, true),
            (Some(Literal(needed)), None | Some(Literal(_))) if all(needed) => (false, true),
            (Some(Literal(1)), None) => (true, false),
            (None | Some(Literal(1)), Some(Literal(needed))) if all(needed) => (true, false),
            _ => {
                let hooks = [
                    self.threshold("success", success, children),
                    self.threshold("failure", failure, children),
                ];
                return constructed(&quote!(#runtime::Thresholds), &hooks, None);
            }
        };
        Piece::unit(quote!(#runtime::FirstToFinish::<#success_decides, #failure_decides>))
    }
}

/// `Path::new(parts…)`, of the type `Path<parts…, state>`.
fn constructed(path: &TokenStream, parts: &[Piece], state: Option<TokenStream>) -> Piece {
    let types = parts.iter().map(|part| part.ty.clone()).chain(state);
    Piece::new(quote!(#path<#(#types),*>), &parts.iter().collect::<Vec<_>>())
}

/// `Path(parts…)`
fn tuple(path: &TokenStream, parts: &[Piece]) -> Piece {
    let (types, values): (Vec<_>, Vec<_>) =
        parts.iter().map(|part| (&part.ty, &part.value)).unzip();
    Piece { ty: quote!(#path<#(#types),*>), value: quote!(#path(#(#values),*)) }
}
