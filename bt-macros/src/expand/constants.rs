//! Counts, durations and thresholds, with the checks that only rustc can make.

use bt_syntax::snippet::{Snippet, type_name};
use bt_syntax::tokens::trees;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::hooks::Role;
use super::{Assembler, Piece};
use crate::model::{Count, Threshold, Time, Value};

const TOO_LONG: &str = "this duration is longer than half the range of the clock's counter; \
    shorten it, use a slower clock, or give it at run time, as in `|_| Duration::from_secs(…)`";

impl Assembler<'_, '_> {
    /// The budget of a `Repeat` or `Retry`.
    pub(super) fn budget(&mut self, count: &Count) -> Piece {
        let runtime = self.runtime.clone();
        let (hook, width) = match count {
            Count::Forever => return Piece::unit(quote!(#runtime::Forever)),
            Count::Literal(count @ ..=0xff) => (self.literal(*count), quote!(u8)),
            Count::Literal(count @ ..=0xffff) => (self.literal(*count), quote!(u16)),
            Count::Literal(count) => (self.literal(*count), quote!(u32)),
            Count::Constant(code) => {
                // In a closure, it is not stored.
                let (span, _) = self.at(code.span());
                let closure = Snippet::new(&trees(quote_spanned!(span=> |_| #code)));
                (self.hook(Role::Count, &closure), quote!(Wide))
            }
            Count::Runtime(code) if code.closure().is_some() => {
                (self.hook(Role::Count, code), quote!(Wide))
            }
            Count::Runtime(code) => (self.hook(Role::LocalCount, code), quote!(Wide)),
        };
        let source = &hook.ty;
        Piece::new(quote!(#runtime::Times<#source, #runtime::#width>), &[&hook])
    }

    pub(super) fn timer(&mut self, time: &Time) -> Piece {
        let (runtime, context) = (self.runtime.clone(), self.context);
        let counts = match time {
            Time::Runtime(code) => {
                let role =
                    if code.closure().is_some() { Role::Duration } else { Role::LocalDuration };
                let hook = self.hook(role, code);
                let source = &hook.ty;
                return Piece::new(quote!(#runtime::RuntimeTimer<#source>), &[&hook]);
            }
            Time::Constant(code) => {
                let counts = self.counts(code.span(), &quote!(#code), &quote!(#context));
                self.constant(code.span(), &quote!(#runtime::u32), &counts)
            }
            Time::Literal(duration, code) => {
                let (span, runtime) = self.at(code.span());
                let (seconds, nanos) = (duration.as_secs(), duration.subsec_nanos());
                let duration = quote!(#runtime::Duration::new(#seconds, #nanos));
                let counts = self.counts(span, &duration, &quote!(__Context));
                // `cargo check` skips `const { … }`, and an item cannot name the generics around
                // it. But it does evaluate a promoted divisor, wherever the context is concrete.
                quote_spanned!(span=> {
                    struct __Time<__Context>(#runtime::PhantomData<__Context>);
                    impl<__Context: #runtime::Clock> __Time<__Context> {
                        const __COUNTS: #runtime::u32 = #counts;
                    }
                    #[allow(clippy::integer_division, clippy::integer_division_remainder_used)]
                    let _ = &(1 / __Time::<#context>::__COUNTS);
                    __Time::<#context>::__COUNTS
                })
            }
        };
        let hook = self.generated(false, &quote!(#runtime::u32), &counts);
        let source = &hook.ty;
        Piece::new(quote!(#runtime::FixedTimer<#source>), &[&hook])
    }

    fn counts(&self, place: Span, duration: &TokenStream, context: &TokenStream) -> TokenStream {
        let (span, runtime) = self.at(place);
        quote_spanned!(span=>
            #runtime::counts_within_range(#duration, #runtime::Rate::<#context>::__HZ).expect(#TOO_LONG)
        )
    }

    pub(super) fn threshold(
        &mut self,
        name: &str,
        threshold: Option<&Threshold>,
        children: usize,
    ) -> Piece {
        let code = match threshold {
            None => return self.absent(),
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
    pub(super) fn user_control(&self, node: &Value, children: usize) -> Piece {
        if !self.is_concrete() {
            return self.checked("control", node, Some(children));
        }
        let Piece { ty, value } = self.checked("counted_control", node, None);
        let ((span, runtime), context) = (self.at(node.span), self.context);
        let name = type_name(&trees(ty.clone())).unwrap_or_else(|| "Control".to_owned());
        let too_few = format!(
            "`{name}` has {children} children, fewer than its `MIN_CHILDREN`; add the missing ones"
        );
        let too_many = format!(
            "`{name}` has {children} children, more than its `MAX_CHILDREN`; remove or group the extra ones"
        );
        let value = quote_spanned!(span=> {
            const _: () = {
                ::core::assert!(#children >= #runtime::Arity::<#context, #ty>::__MIN, #too_few);
                ::core::assert!(#children <= #runtime::Arity::<#context, #ty>::__MAX, #too_many);
            };
            #value
        });
        Piece { ty, value }
    }

    /// Evaluates `value` at compile time: under `cargo check` too, where it can be an item.
    fn constant(&self, place: Span, ty: &TokenStream, value: &TokenStream) -> TokenStream {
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
