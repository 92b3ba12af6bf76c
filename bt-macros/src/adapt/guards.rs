//! Lets the guards of a `Switch` borrow, although they are inside a `move` closure.
//!
//! That closure is `move` so that a tree with `Switch(function)`, which has no place for the word,
//! can be returned. So a local that is `Copy` is copied, and any other is borrowed.

use bt_syntax::fragments::reveal_everywhere;
use bt_syntax::limits::too_deep_for_syn;
use bt_syntax::parse::Arm;
use bt_syntax::snippet::{Snippet, is_capitalised};
use bt_syntax::tokens::{stream, trees};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, parse_quote};

use crate::names::words;

/// Statements for outside the closure, and each arm's guard for inside.
///
/// The tree's own `locals` are bound inside.
pub fn lend(arms: &[&Arm], locals: &[&Ident]) -> (TokenStream, Vec<Option<TokenStream>>) {
    let parsed: Vec<_> = arms.iter().map(|arm| arm.guard.as_ref().and_then(parse)).collect();
    let mut lender =
        Lender { barred: words(&quote!(#(#locals)*)).into_iter().collect(), places: Vec::new() };
    for (arm, guard) in arms.iter().zip(&parsed) {
        lender.barred.extend(words(&stream(&arm.pattern)));
        match guard {
            Some(guard) => lender.visit_expr(guard),
            None => lender.barred.extend(words(&arm.guard.to_token_stream())),
        }
    }
    let guards = arms.iter().zip(parsed).map(|(arm, mut guard)| {
        let earlier = lender.places.len();
        if let Some(guard) = &mut guard {
            lender.visit_expr_mut(guard);
        }
        if lender.places.len() > earlier {
            guard.map(Expr::into_token_stream)
        } else {
            arm.guard.as_ref().map(Snippet::to_token_stream)
        }
    });
    let guards = guards.collect();
    let statements = lender.places.iter().enumerate().map(|(index, place)| {
        let name = local(index);
        quote_spanned!(Span::mixed_site()=> let #name = __bt::Place(&#place).__take();)
    });
    (quote!(#(#statements)*), guards)
}

fn parse(guard: &Snippet) -> Option<Expr> {
    let guard = reveal_everywhere(guard.tokens());
    too_deep_for_syn(&trees(guard.clone())).is_none().then(|| syn::parse2(guard).ok())?
}

fn local(index: usize) -> Ident {
    format_ident!("__local{index}", span = Span::mixed_site())
}

struct Lender {
    /// The names that stay as they are: what the arms bind, what is called, and what macros see.
    barred: Vec<String>,
    places: Vec<Expr>,
}

impl Lender {
    /// Whether it is `local` or `local.field`.
    fn is_place(&self, expression: &Expr) -> bool {
        match expression {
            Expr::Field(field) => self.is_place(&field.base),
            Expr::Path(path) => path.path.get_ident().is_some_and(|name| {
                !is_capitalised(name)
                    && words(&quote!(#name)).iter().all(|name| !self.barred.contains(name))
            }),
            _ => false,
        }
    }
}

impl Visit<'_> for Lender {
    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        self.barred.extend(words(&binding.to_token_stream()));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.barred.extend(words(&call.tokens));
    }

    fn visit_item(&mut self, item: &syn::Item) {
        self.barred.extend(words(&item.to_token_stream()));
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if self.is_place(&call.func) {
            self.barred.extend(words(&call.func.to_token_stream()));
        }
        visit::visit_expr_call(self, call);
    }
}

impl VisitMut for Lender {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        if !self.is_place(expression) {
            return visit_mut::visit_expr_mut(self, expression);
        }
        let name = local(self.places.len());
        self.places.push(std::mem::replace(expression, parse_quote!((*#name))));
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token.get_or_insert_default();
        self.visit_expr_mut(&mut field.expr);
    }
}
