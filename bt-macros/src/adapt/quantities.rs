//! Counts, thresholds and durations, with the checks that only rustc can make.

use bt_syntax::catalog::FIRST;
use bt_syntax::snippet::{Snippet, type_name};
use bt_syntax::tokens::trees;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::adapter::{Adapter, at};
use super::hooks::{Output, Role};
use super::output::{Callee, Key};
use super::scope::{Access, Wrapped};
use crate::model::{Argument, Count, Threshold, Time, Value};

const TOO_LONG: &str = "this duration is longer than half the range of the clock's counter; \
    shorten it, use a slower clock, or give it at run time, as in `|_| Duration::from_secs(…)`";
const BACKWARDS: &str =
    "a pause doubles from the first duration up to the second, and this first is longer; swap them";

impl Adapter<'_, '_> {
    /// The count of a `Repeat` or `Retry`, unless it is a literal.
    pub fn count(&mut self) {
        let key = Key::Argument(FIRST);
        match self.node.arguments.count(FIRST) {
            Some(Count::Constant(code)) => {
                // In a closure, it is not stored.
                let closure = Snippet::new(&trees(quote_spanned!(at(code.span()).0=> |_| #code)));
                self.hook(key, Role::Count, &closure);
            }
            Some(Count::Runtime(code)) => self.at_run_time(key, Role::Count, "local_count", code),
            _ => {}
        }
    }

    /// Unless it is a closure, its name does not say whether it is a value or a function.
    fn at_run_time(&mut self, key: Key, role: Role, function: &str, code: &Snippet) {
        if code.closure().is_some() {
            return self.hook(key, role, code);
        }
        let ((_, runtime), (end, _)) = (at(code.span()), at(code.end()));
        let Some(host) = &mut self.host else {
            let hold = Ident::new(function, end);
            self.store(
                key,
                &quote_spanned!(end=> #runtime::#hold(__for, #code)),
                role.output().bound(),
            );
            return;
        };
        let source = host.copy_of(code).unwrap_or_else(|| quote_spanned!(end=> { #code }));
        let call = format_ident!("call_{function}", span = end);
        let wrapped =
            Wrapped { bindings: self.bind(&source, Access::Shared), ..Wrapped::default() };
        let body = quote_spanned!(end=> #runtime::#call(__context, &mut #source));
        self.generated(key, &role.output(), wrapped, &body);
    }

    pub fn threshold(&mut self, name: &'static str) {
        let Some(Threshold::Constant(code)) = self.node.arguments.threshold(name) else { return };
        let ((span, runtime), children) = (at(code.span()), self.node.children.len());
        let message = format!(
            "`{name}` is out of range, as the node has {children} children; use 1 to {children}"
        );
        let checked = quote_spanned!(span=> #runtime::threshold_within_range(#code, #children).expect(#message));
        self.constant(Key::Argument(name), span, &quote!(__bt::u8), &checked);
    }

    /// The user's control node, once its bounds on the number of children are checked.
    pub fn user_control(&mut self, node: &Value) -> TokenStream {
        let children = self.node.children.len();
        if !self.is_concrete() {
            return self.checked("control", node, Some(children));
        }
        let (ty, value) = (&node.ty, self.checked("counted_control", node, None));
        let ((span, runtime), context) = (at(node.span), self.setting.context);
        let written = node.guess.as_ref().map_or(ty, |guess| &guess.path);
        let name = type_name(&trees(written.clone())).unwrap_or_else(|| "Control".to_owned());
        let too_few = format!(
            "`{name}` has {children} children, fewer than its `MIN_CHILDREN`; add the missing ones"
        );
        let too_many = format!(
            "`{name}` has {children} children, more than its `MAX_CHILDREN`; remove or group the extra ones"
        );
        quote_spanned!(span=> {
            const _: () = {
                ::core::assert!(#children >= #runtime::As::<#context, #ty>::__MIN, #too_few);
                ::core::assert!(#children <= #runtime::As::<#context, #ty>::__MAX, #too_many);
            };
            #value
        })
    }

    /// Evaluates `value` at compile time: under `cargo check` too, where it can be an item.
    fn constant(&mut self, key: Key, span: Span, ty: &TokenStream, value: &TokenStream) {
        let name = self.name("__", key).to_string().to_uppercase();
        let name = Ident::new(&name, Span::call_site());
        match self.host.as_mut().filter(|host| host.is_concrete()) {
            Some(host) => {
                let item = quote_spanned!(span=> const #name: #ty = #value;);
                host.items.extend(host.first.is_none().then_some(item));
                self.call_as(key, Callee::Constant(quote!(#name)));
            }
            None => self.fixed(key, ty, &quote_spanned!(span=> const { #value })),
        }
    }

    fn fixed(&mut self, key: Key, ty: &TokenStream, body: &TokenStream) {
        self.generated(key, &Output::Exactly(ty.clone()), Wrapped::default(), body);
    }

    /// The durations of the argument `name`, if the node has it.
    pub fn durations(&mut self, name: &'static str) {
        match self.node.arguments.get(name) {
            Some(Argument::Time(time)) => self.duration(Key::Argument(name), time, None),
            Some(Argument::Doubling(first, longest)) => {
                self.duration(Key::Argument(name), first, None);
                self.duration(Key::Longest, longest, Some(first));
            }
            _ => {}
        }
    }

    /// A fixed one gives a `Length<u32>`, and any other a `Duration`.
    fn duration(&mut self, key: Key, time: &Time, at_least: Option<&Time>) {
        let (span, runtime) = at(self.node.span);
        self.adapted
            .clock_check
            .get_or_insert(quote_spanned!(span=> #runtime::needs_clock(__for);));
        let (length, context) = (quote!(__bt::Length<__bt::u32>), self.setting.context);
        let (code, duration) = match time {
            Time::Runtime(code) => {
                return self.at_run_time(key, Role::Duration, "local_duration", code);
            }
            Time::Literal(_, code) | Time::Constant(code) => (code, fixed_duration(time)),
        };
        let (span, runtime) = at(code.span());
        let checked = |context: TokenStream| {
            quote_spanned!(span=>
                #runtime::length_within_range(#duration, #runtime::Rating::<#context>::__HZ).expect(#TOO_LONG)
            )
        };
        let has_constant =
            [Some(time), at_least].iter().any(|end| matches!(end, Some(Time::Constant(_))));
        if has_constant || self.is_concrete() {
            let order = at_least.and_then(fixed_duration).map(|first| quote_spanned!(span=> ::core::assert!(__bt::is_in_order(#first, #duration), #BACKWARDS);));
            let value = checked(quote!(#context));
            let value = quote_spanned!(span=> {
                #order
                #value
            });
            return self.constant(key, span, &length, &value);
        }
        // `cargo check` skips `const { … }`, and an item cannot name the generics around it. But it
        // does evaluate a promoted divisor, wherever the context is concrete.
        let value = checked(quote!(__Context));
        let body = quote_spanned!(span=>
            struct __Time<__Context>(#runtime::PhantomData<__Context>);
            impl<__Context: #runtime::Clock> __Time<__Context> {
                const __LENGTH: #length = #value;
                const __COUNTS: #runtime::u32 = Self::__LENGTH.counts;
            }
            #[allow(clippy::integer_division, clippy::integer_division_remainder_used)]
            let _ = &(1 / __Time::<#context>::__COUNTS);
            __Time::<#context>::__LENGTH
        );
        self.fixed(key, &length, &body);
    }
}

fn fixed_duration(time: &Time) -> Option<TokenStream> {
    match time {
        Time::Literal(duration, _) => {
            let (seconds, nanos) = (duration.as_secs(), duration.subsec_nanos());
            Some(quote!(__bt::Duration::new(#seconds, #nanos)))
        }
        Time::Constant(code) => {
            let ((_, runtime), (end, _)) = (at(code.span()), at(code.end()));
            Some(quote_spanned!(end=> #runtime::Constant(#code).__duration()))
        }
        Time::Runtime(_) => None,
    }
}
