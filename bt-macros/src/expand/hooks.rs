//! Turns the user's closures into pieces that nodes can call.

use bt_syntax::snippet::Snippet;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Assembler, Piece};
use crate::model::{Node, Value};

/// What a closure is for. Each has a pair of functions in bt-core that give it its signature.
#[derive(Clone, Copy)]
pub enum Role {
    Action,
    Condition,
    Probe,
    Enter,
    Cleanup,
    Count,
    Duration,
    /// A value or a function; its name does not say which.
    LocalCount,
    LocalDuration,
}

impl Role {
    /// The name of its function, and of the type that the node gets.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Action => ("action", "Status"),
            Self::Condition => ("condition", "bool"),
            Self::Probe => ("probe", "bool"),
            Self::Enter => ("enter", "bool"),
            Self::Cleanup => ("cleanup", "Nothing"),
            Self::Count => ("count", "Wide"),
            Self::Duration => ("duration", "Duration"),
            Self::LocalCount => ("local_count", "Wide"),
            Self::LocalDuration => ("local_duration", "Duration"),
        }
    }
}

impl Assembler<'_, '_> {
    pub(super) fn hook(&mut self, role: Role, code: &Snippet) -> Piece {
        let (span, runtime) = self.at(code.span());
        let (end, _) = self.at(code.end());
        let (function, output) = role.names();
        if let Some(host) = &mut self.host {
            let (call, output) =
                (format_ident!("call_{function}", span = end), Ident::new(output, span));
            host.code(
                &quote!(#runtime::#output),
                &quote_spanned!(end=> #runtime::#call(__context, #code)),
            )
        } else {
            let hold = Ident::new(function, end);
            Piece::inferred(quote_spanned!(end=> #runtime::#hold(__for, #code)))
        }
    }

    pub(super) fn optional_hook(&mut self, role: Role, code: Option<&Snippet>) -> Piece {
        let absent = self.absent();
        code.map_or(absent, |code| self.hook(role, code))
    }

    pub(super) fn absent(&self) -> Piece {
        let runtime = &self.runtime;
        Piece::unit(quote!(#runtime::Absent))
    }

    /// A hook of our own making. `body` may read `__context`.
    pub(super) fn generated(
        &mut self,
        is_move: bool,
        output: &TokenStream,
        body: &TokenStream,
    ) -> Piece {
        let (span, runtime) = self.at(self.runtime.span());
        let capture = is_move.then(|| quote!(move));
        match &mut self.host {
            Some(host) => host.code(output, body),
            None => Piece::inferred(
                quote_spanned!(span=> #runtime::generated(__for, #capture |__context| -> #output { #body })),
            ),
        }
    }

    /// The `match` of a `Switch`, which gives the index of the arm.
    pub(super) fn selection(
        &mut self,
        selector: &Snippet,
        arms: &[Node],
        has_every_arm: bool,
    ) -> Piece {
        let ((span, runtime), (end, _)) = (self.at(selector.span()), self.at(selector.end()));
        // The guards live in our closure, so that takes over the selector's `move`.
        let (is_move, selector) = match (selector.without_move(), selector.closure()) {
            (Some(closure), _) => (true, quote!(#closure)),
            (None, Some(_)) => (false, quote!(#selector)),
            (None, None) => (true, quote_spanned!(span=> &#selector)),
        };
        let arms = arms.iter().enumerate().filter_map(|(index, node)| {
            let arm = node.arm.as_ref()?;
            let (pattern, guard) = (&arm.pattern, arm.guard.iter());
            // rustc suggests a missing arm after this.
            let mut index = Literal::usize_unsuffixed(index);
            index.set_span(arm.end);
            Some(quote_spanned!(span=> #(#pattern)* #(if #guard)* => #index,))
        });
        let rest = (!has_every_arm).then(|| quote_spanned!(span=> _ => 0,));
        let value = quote_spanned!(end=> #runtime::select(__context, #selector));
        let body = quote_spanned!(span=> match #value { #(#arms)* #rest });
        self.generated(is_move, &quote!(#runtime::usize), &body)
    }

    /// Passes a value through the method of `For` that checks its bound, so an error lands on it.
    pub(super) fn checked(
        &self,
        method: &str,
        value: &Value,
        more_generics: Option<usize>,
    ) -> Piece {
        let Value { ty, expression, span } = value;
        let (span, _) = self.at(*span);
        let (method, more) = (Ident::new(method, span), more_generics.iter());
        Piece {
            ty: ty.clone(),
            value: quote_spanned!(span=> __for.#method::<#ty #(, #more)*>(#expression)),
        }
    }

    pub(super) fn part_tree(&mut self, tree: &Value, lens: &Snippet) -> Piece {
        let (span, runtime) = self.at(tree.span);
        let Piece { ty, value } =
            self.checked(if self.host.is_some() { "movable" } else { "any" }, tree, None);
        let Some(host) = &mut self.host else {
            return Piece::inferred(quote_spanned!(span=> #runtime::lens(__for, #lens, #value)));
        };
        let Piece { ty: lens_type, value: lens } =
            host.lens(&ty, &quote_spanned!(span=> __user.apply(#lens)));
        Piece {
            ty: quote!(#runtime::PartTree<#ty, #lens_type>),
            value: quote!(#runtime::PartTree { tree: #value, lens: #lens }),
        }
    }
}
