//! Closures that cannot fail, and the user's values.

use bt_syntax::catalog::FIRST;
use bt_syntax::parse::Arm;
use bt_syntax::snippet::Snippet;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::adapter::{Adapter, at};
use super::guards;
use super::output::{Bound, Callee, Item, Key};
use super::scope::{Access, Wrapped};
use crate::model::{Operand, Value};

/// What a closure that cannot fail is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Condition,
    Cleanup,
    Count,
    Duration,
    Jitter,
}

impl Role {
    pub fn output(self) -> Output {
        match self {
            Self::Condition => Output::Exactly(quote!(__bt::bool)),
            Self::Cleanup => Output::Dropped,
            Self::Count => Output::Count,
            Self::Duration => Output::Exactly(quote!(__bt::Duration)),
            Self::Jitter => Output::Exactly(quote!(__bt::u32)),
        }
    }

    fn access(self) -> Access {
        if matches!(self, Self::Cleanup | Self::Jitter) { Access::Unique } else { Access::Shared }
    }

    /// The function that stores such a closure, the one that calls it, and the word for the check of
    /// its result.
    fn functions(self) -> (&'static str, &'static str, Option<&'static str>) {
        match self {
            Self::Condition => ("asks", "select", Some("condition")),
            Self::Cleanup => ("cleanup", "call_cleanup", None),
            Self::Count => ("count", "call_count", None),
            Self::Duration => ("reads", "select", Some("duration")),
            Self::Jitter => ("writes", "apply", Some("jitter")),
        }
    }
}

/// What the templates get from a hook.
pub enum Output {
    Exactly(TokenStream),
    Count,
    Dropped,
}

impl Output {
    pub fn bound(&self) -> Bound {
        let output = match self {
            Self::Exactly(ty) => quote!(Output = #ty),
            Self::Count => quote!(Output: __bt::Count),
            Self::Dropped => quote!(),
        };
        Bound::Hook(quote!(()), output)
    }

    fn ty(&self) -> TokenStream {
        match self {
            Self::Exactly(ty) => ty.clone(),
            Self::Count => quote!(__bt::Wide),
            Self::Dropped => quote!(()),
        }
    }
}

impl Adapter<'_, '_> {
    /// The hook for an argument, if the node has it.
    pub fn optional_hook(&mut self, name: &'static str, role: Role) {
        if let Some(code) = self.node.arguments.code(name) {
            self.hook(Key::Argument(name), role, code);
        }
    }

    pub fn hook(&mut self, key: Key, role: Role, code: &Snippet) {
        let ((_, runtime), (end, _)) = (at(code.span()), at(code.end()));
        let (hold, call, check) = role.functions();
        let [hold, call] = [hold, call].map(|name| Ident::new(name, end));
        let check = |of: &str, value: TokenStream| {
            let [infer, check] = [format!("__as_{}", check?), format!("{}_{of}", check?)]
                .map(|name| Ident::new(&name, end));
            Some(quote_spanned!(end=> #runtime::#check(#value.#infer())))
        };
        if !self.is_named() && self.locals_in(&quote!(#code)).is_empty() {
            let hook = quote_spanned!(end=> #runtime::#hold(__for, #code));
            let value = check("hook", quote_spanned!(end=> #runtime::giving(#hook)))
                .unwrap_or_else(|| quote_spanned!(end=> #hook.0));
            self.store(key, &value, role.output().bound());
            return;
        }
        let wrapped = self.wrap(code, role.access());
        let function = &wrapped.function;
        let result = quote_spanned!(end=> #runtime::#call(__context, #function));
        let body = match check("result", quote_spanned!(end=> #runtime::result(#result))) {
            Some(checked) => checked,
            None if role == Role::Cleanup => quote_spanned!(end=> #result;),
            None => result,
        };
        self.generated(key, &role.output(), wrapped, &body);
    }

    /// A hook of our own making. `body` may read `__context`, and what `wrapped` binds.
    pub fn generated(&mut self, key: Key, output: &Output, wrapped: Wrapped, body: &TokenStream) {
        let (ty, bindings) = (output.ty(), wrapped.bindings.clone());
        if self.is_named() {
            return self.method(key, &quote!(), &ty, &quote!(#bindings #body));
        }
        let span = Span::mixed_site();
        let body = quote_spanned!(span=> #bindings let __output: #ty = { #body }; __output);
        let (scoped, inputs) =
            (quote_spanned!(span=> __bt::scoped(__for)), quote_spanned!(span=> __context, ()));
        let hook = wrapped.into_closure(&scoped, &inputs, &body);
        self.store(key, &quote!(#hook.0), output.bound());
    }

    /// Makes `body` a method of a named tree's parameters. It reads `__own` and `__context`.
    pub fn method(
        &mut self,
        key: Key,
        input: &TokenStream,
        output: &TokenStream,
        body: &TokenStream,
    ) {
        let (mut name, mut body) = (self.name("", key), body.clone());
        if self.is_remade() {
            let argument = input.clone().into_iter().next();
            body =
                self.lent(quote_spanned!(Span::mixed_site()=> __own.#name(__context, #argument)));
            name = self.name("remade_", key);
        }
        let Some(host) = &mut self.host else { return };
        let (generics, context) = (host.own_generics(), &host.context);
        let output = (output.to_string() != "()").then(|| quote!(-> #output));
        host.methods.push(quote_spanned! {Span::mixed_site()=>
            #[inline]
            fn #name #generics(&mut self, __context: &mut #context, #input) #output {
                let __own = self;
                #body
            }
        });
        self.call_as(key, Callee::Method(name));
    }

    /// The `match` of a `Switch`, which gives the index of the arm.
    pub fn selection(&mut self, key: Key, selector: &Snippet) {
        let ((span, runtime), (end, _)) = (at(selector.span()), at(selector.end()));
        let children = self.node.children.iter().enumerate();
        let (indices, arms): (Vec<_>, Vec<&Arm>) =
            children.filter_map(|(index, node)| Some((index, node.arm.as_ref()?))).unzip();
        // The guards live in our closure, which is `move` unless the selector is a closure without.
        let mut wrapped = self.wrap(selector, Access::Shared);
        let (lent, guards) = if self.is_named() || selector.closure().is_some() {
            let guards = arms.iter().map(|arm| arm.guard.as_ref().map(|guard| quote!(#guard)));
            (quote!(), guards.collect())
        } else {
            guards::lend(&arms, &self.local_names())
        };
        let arms = indices.into_iter().zip(&arms).zip(guards).map(|((index, arm), guard)| {
            let (pattern, guard) = (&arm.pattern, guard.iter());
            // rustc suggests a missing arm after this.
            let mut index = Literal::usize_unsuffixed(index);
            index.set_span(arm.end);
            quote_spanned!(span=> #(#pattern)* #(if #guard)* => #index,)
        });
        let rest = (!self.node.has_every_child).then(|| quote_spanned!(span=> _ => 0,));
        let function = &wrapped.function;
        let value = quote_spanned!(end=> #runtime::select(__context, #function));
        let body = quote_spanned!(span=> match #value { #(#arms)* #rest });
        wrapped.before.extend(lent);
        wrapped.bindings = self.bind(&body, Access::Shared);
        self.generated(key, &Output::Exactly(quote!(__bt::usize)), wrapped, &body);
    }

    /// One value of a `Watch`.
    pub fn watched(&mut self, index: usize, read: &Snippet) {
        let ((_, runtime), (end, _)) = (at(read.span()), at(read.end()));
        let (key, wrapped) = (Key::Watched(index), self.wrap(read, Access::Shared));
        let Wrapped { bindings, function, .. } = &wrapped;
        let body = quote_spanned!(end=> #bindings #runtime::gauge(__context, __gauge, #function););
        if self.is_named() {
            return self.method(
                key,
                &quote_spanned!(end=> __gauge: __bt::Gauge<'_>),
                &quote!(()),
                &body,
            );
        }
        let scoped = quote_spanned!(end=> __bt::scoped_watch(__for));
        let hook = wrapped.into_closure(&scoped, &quote_spanned!(end=> __context, __gauge), &body);
        self.store(key, &quote!(#hook.0), Bound::Hook(quote!(__bt::Gauge<'__x>), quote!()));
    }

    /// Passes a value through the method of `For` that checks its bound, so an error lands on it.
    pub fn checked(
        &mut self,
        method: &str,
        value: &Value,
        more_generics: Option<usize>,
    ) -> TokenStream {
        let Value { ty, expression, span, .. } = value;
        let ((span, runtime), context) = (at(*span), self.setting.context);
        let (method, more) = (Ident::new(method, span), more_generics.iter());
        let method = quote_spanned!(span=> #method::<#ty #(, #more)*>);
        let Some(host) = self.host.as_mut().filter(|host| host.defers_checks()) else {
            return quote_spanned!(span=> __for.#method(#expression));
        };
        // As a pointer it is instantiated, so its constants are checked too.
        let check =
            quote_spanned!(span=> let _: fn(_, _) -> _ = #runtime::For::<#context>::#method;);
        host.deferred_checks.push(check);
        expression.clone()
    }

    /// Stores the user's value. Gives its type as the tree's code names it, and a `Tag` of that.
    pub fn value(
        &mut self,
        ty: &TokenStream,
        value: TokenStream,
        bound: Bound,
    ) -> [TokenStream; 2] {
        if !self.is_named() {
            let (generic, variable) = self.store(Key::Value, &value, bound);
            return [quote!(#generic), quote!(__bt::Tag::of(&#variable))];
        }
        let written = match self.node.arguments.operand(FIRST) {
            Some(Operand::Value(value)) => Some(value),
            _ => self.node.arguments.value(FIRST),
        };
        let place = written.map_or(self.node.span, |value| value.span);
        let item =
            Item { key: Key::Value, ty: ty.clone(), value, place, generic: None, is_pinned: false };
        self.edit(|code| code.items.push(item));
        self.call_as(Key::Value, Callee::Stored);
        [ty.clone(), quote!(__bt::Tag::<#ty>::NEW)]
    }

    /// A value with one of the user's traits, which has the name of the node's kind.
    pub fn value_in_role(&mut self, ty: &TokenStream, value: TokenStream) -> [TokenStream; 2] {
        let role = format_ident!("{}", self.plan.kind.name());
        self.value(ty, value, Bound::Role(quote!(#role)))
    }
}
