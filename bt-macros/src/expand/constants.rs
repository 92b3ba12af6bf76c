//! Counts and thresholds, with the checks that only rustc can make.

use bt_syntax::snippet::{Snippet, type_name};
use bt_syntax::tokens::trees;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::hooks::Role;
use super::layout::Width;
use super::{Assembler, Piece};
use crate::model::{Count, Threshold, Value};

impl Assembler<'_, '_> {
    /// The budget of a `Repeat` or `Retry`.
    pub(super) fn budget(&mut self, count: Option<&Count>) -> Piece {
        let (hook, width) = match count.unwrap_or(&Count::Forever) {
            Count::Forever => return self.unit("Forever"),
            Count::Literal(count @ ..=0xff) => (self.literal(*count), Width::U8),
            Count::Literal(count @ ..=0xffff) => (self.literal(*count), Width::U16),
            Count::Literal(count) => (self.literal(*count), Width::U32),
            Count::Constant(code) => {
                // In a closure, it is not stored.
                let (span, _) = self.at(code.span());
                let closure = Snippet::new(&trees(quote_spanned!(span=> |_| #code)));
                (self.hook(Role::Count, &closure), Width::Wide)
            }
            Count::Runtime(code) if code.closure().is_some() => {
                (self.hook(Role::Count, code), Width::Wide)
            }
            Count::Runtime(code) => (self.hook(Role::LocalCount, code), Width::Wide),
        };
        let left = self.slot(width);
        self.tuple("Times", &[], &[hook, left])
    }

    pub(super) fn threshold(
        &mut self,
        name: &str,
        threshold: Option<&Threshold>,
        children: usize,
    ) -> Piece {
        let code = match threshold {
            None => return self.unit("Absent"),
            Some(Threshold::Literal(value)) => return self.literal((*value).into()),
            Some(Threshold::Constant(code)) => code,
        };
        let (span, runtime) = self.at(code.span());
        let message = format!(
            "`{name}` is out of range, as the node has {children} children; use 1 to {children}"
        );
        let output = quote!(::core::option::Option<#runtime::u8>);
        let checked = quote_spanned!(span=>
            ::core::option::Option::Some(#runtime::threshold_within_range(#code, #children).expect(#message))
        );
        let constant = self.constant(span, &output, &checked);
        self.generated(false, &output, &constant)
    }

    /// The user's control node, once its bounds on the number of children are checked.
    pub(super) fn user_control(&mut self, node: &Value, children: usize) -> Piece {
        if !self.is_concrete() {
            return self.checked("control", node, Some(children));
        }
        let Piece { ty, value } = self.checked("counted_control", node, None);
        let ((span, runtime), context) = (self.at(node.span), self.context);
        let written = node.guess.as_ref().map_or(&ty, |guess| &guess.path);
        let name = type_name(&trees(written.clone())).unwrap_or_else(|| "Control".to_owned());
        let too_few = format!(
            "`{name}` has {children} children, fewer than its `MIN_CHILDREN`; add the missing ones"
        );
        let too_many = format!(
            "`{name}` has {children} children, more than its `MAX_CHILDREN`; remove or group the extra ones"
        );
        let value = quote_spanned!(span=> {
            const _: () = {
                ::core::assert!(#children >= #runtime::ChildLimits::<#context, #ty>::__MIN, #too_few);
                ::core::assert!(#children <= #runtime::ChildLimits::<#context, #ty>::__MAX, #too_many);
            };
            #value
        });
        Piece { ty, value }
    }

    /// Evaluates `value` at compile time: under `cargo check` too, where it can be an item.
    pub(super) fn constant(
        &self,
        place: Span,
        ty: &TokenStream,
        value: &TokenStream,
    ) -> TokenStream {
        let (span, _) = self.at(place);
        if self.is_concrete() {
            quote_spanned!(span=> { const __VALUE: #ty = #value; __VALUE })
        } else {
            quote_spanned!(span=> const { #value })
        }
    }

    fn is_concrete(&self) -> bool {
        self.host.as_ref().is_some_and(|host| host.is_concrete())
    }

    fn literal(&self, value: u32) -> Piece {
        let runtime = &self.runtime;
        Piece::unit(quote!(#runtime::Literal::<#value>))
    }
}
