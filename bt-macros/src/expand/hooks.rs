//! Turns the user's closures into pieces that nodes can call.

use bt_syntax::snippet::Snippet;
use bt_syntax::tokens::trees;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::host::Signature;
use super::{Assembler, Piece, guards};
use crate::model::{Future, ValidNode, Value};

/// What a closure is for. Each has a pair of functions in bt-core that give it its signature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Action,
    Poll,
    Condition,
    Probe,
    Enter,
    Cleanup,
    Count,
    Duration,
    Jitter,
    /// A value or a function; its name does not say which.
    LocalCount,
    LocalDuration,
}

impl Role {
    /// The name of its function, and of the type that the node gets.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Action => ("action", "Status"),
            Self::Poll => ("poll", "Status"),
            Self::Jitter => ("jitter", "Jitter"),
            Self::Condition => ("condition", "Answer"),
            Self::Probe => ("probe", "Answer"),
            Self::Enter => ("enter", "bool"),
            Self::Cleanup => ("cleanup", "Nothing"),
            Self::Count => ("count", "Wide"),
            Self::Duration => ("duration", "Duration"),
            Self::LocalCount => ("local_count", "Wide"),
            Self::LocalDuration => ("local_duration", "Duration"),
        }
    }
}

/// How a closure is called.
struct Call {
    /// The name of the function in bt-core that stores it. Those that call it have a prefix.
    function: &'static str,
    /// The type of its second argument.
    input: Option<TokenStream>,
    output: TokenStream,
    /// An argument, with its comma, from which an anonymous tree infers that type.
    guide: Option<TokenStream>,
}

impl Assembler<'_, '_> {
    pub(super) fn hook(&mut self, role: Role, code: &Snippet) -> Piece {
        self.routed_hook(role, code, None)
    }

    /// The hook for the argument `name` of `node`.
    pub(super) fn optional_hook(&mut self, role: Role, node: &ValidNode, name: &str) -> Piece {
        match node.arguments.code(name) {
            Some(code) => self.fallible_hook(role, code, node),
            None => self.unit("Absent"),
        }
    }

    /// A hook whose `Err`, if its role has one, goes to the `OnError` above `node`.
    pub(super) fn fallible_hook(&mut self, role: Role, code: &Snippet, node: &ValidNode) -> Piece {
        let can_fail = matches!(role, Role::Action | Role::Poll | Role::Probe | Role::Enter);
        let routing = self.routing(node, code.span(), role.names().1).filter(|_| can_fail);
        self.routed_hook(role, code, routing)
    }

    fn routed_hook(&mut self, role: Role, code: &Snippet, routing: Option<TokenStream>) -> Piece {
        let ((span, runtime), (function, output)) = (self.at(code.span()), role.names());
        let output = Ident::new(output, span);
        let input = (role == Role::Poll).then(|| quote!(&mut #runtime::Task<'_>));
        let call = Call { function, input, output: quote!(#runtime::#output), guide: None };
        self.call(call, code, routing)
    }

    fn call(&mut self, call: Call, code: &Snippet, routing: Option<TokenStream>) -> Piece {
        let Call { function, input, output, guide } = call;
        let ((_, runtime), (end, _)) = (self.at(code.span()), self.at(code.end()));
        let named = |prefix: &str| format_ident!("{prefix}{function}", span = end);
        let Some(host) = &mut self.host else {
            let (hold, routed) = (named(""), named("routed_"));
            return Piece::inferred(match routing {
                None => quote_spanned!(end=> #runtime::#hold(__for, #guide #code)),
                Some(routing) => quote_spanned!(end=> #runtime::#routed(
                    __for, &__handlers, #guide #code, |__result, __context, __handlers| #routing,
                )),
            });
        };
        let (call, raw) = (named("call_"), named("raw_"));
        let argument = input.as_ref().map(|_| quote_spanned!(end=> __input,));
        let body = match routing {
            None => quote_spanned!(end=> #runtime::#call(__context, #argument #code)),
            Some(routing) => quote_spanned!(end=> {
                let __result = #runtime::#raw(__context, #argument #code);
                #routing
            }),
        };
        host.code(&Signature { input: input.unwrap_or(quote!(())), output }, &body)
    }

    /// The rule of an `Async` leaf.
    pub(super) fn future(
        &mut self,
        Future { make, ty }: &Future,
        node: &ValidNode,
    ) -> Option<Piece> {
        let ((span, runtime), path) = (self.at(make.span()), self.future_paths.pop_front()?);
        let Piece { ty: make_type, value: making } = if let Some(host) = &mut self.host {
            let body = quote_spanned!(span=> #runtime::call_make::<#ty, _>(__context, #make));
            host.code(&Signature::giving(quote!(#ty)), &body)
        } else {
            let make = ty.as_ref().map_or(
                quote!(#make),
                |ty| quote_spanned!(span=> #runtime::returning::<#ty, _, _>(__for, #make)),
            );
            Piece::inferred(quote_spanned!(span=>
                #runtime::making(__for, &__futures, #runtime::PhantomData::<#path>, #make)
            ))
        };
        let as_it_is = Snippet::new(&trees(quote_spanned!(span=> |_, __output| __output)));
        let on_done = node.arguments.code("on_done").unwrap_or(&as_it_is);
        let call = Call {
            function: "done",
            input: Some(quote!(<#ty as ::core::future::Future>::Output)),
            output: self.path("Status"),
            guide: Some(quote_spanned!(span=> &__make,)),
        };
        let routing = self.routing(node, on_done.span(), "Status");
        let Piece { ty: done_type, value: on_done } = self.call(call, on_done, routing);
        let Piece { ty: halted_type, value: on_halted } =
            self.optional_hook(Role::Cleanup, node, "on_halted");
        Some(Piece {
            ty: quote!(#runtime::Async<#path, #make_type, #done_type, #halted_type>),
            value: quote_spanned!(span=> {
                let __make = #making;
                #runtime::Async {
                    path: #runtime::PhantomData::<#path>,
                    on_done: #on_done,
                    on_halted: #on_halted,
                    make: __make,
                }
            }),
        })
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
            Some(host) => host.code(&Signature::giving(output.clone()), body),
            None => Piece::inferred(
                quote_spanned!(span=> #runtime::generated(__for, #capture |__context| -> #output { #body })),
            ),
        }
    }

    /// The `match` of a `Switch`, which gives the index of the arm.
    pub(super) fn selection(&mut self, selector: &Snippet, switch: &ValidNode) -> Piece {
        let ((span, runtime), (end, _)) = (self.at(selector.span()), self.at(selector.end()));
        // The guards live in our closure, so that takes over the selector's `move`.
        let (is_move, stored, called) = match (selector.without_move(), selector.closure()) {
            (Some(closure), _) => (true, None, quote!(#closure)),
            (None, Some(_)) => (false, None, quote!(#selector)),
            _ if selector.bare_path().is_some() => (true, None, quote_spanned!(span=> &#selector)),
            _ => {
                let stored = quote_spanned!(span=> let __selector = #selector;);
                (true, Some(stored), quote_spanned!(span=> &__selector))
            }
        };
        let children = switch.children.iter().enumerate();
        let (indices, arms): (Vec<_>, Vec<_>) =
            children.filter_map(|(index, node)| Some((index, node.arm.as_ref()?))).unzip();
        let (lent, guards) = if self.host.is_none() && selector.closure().is_none() {
            guards::lend(&arms, &runtime)
        } else {
            (
                quote!(),
                arms.iter().map(|arm| arm.guard.as_ref().map(|guard| quote!(#guard))).collect(),
            )
        };
        let arms = indices.into_iter().zip(&arms).zip(guards).map(|((index, arm), guard)| {
            let (pattern, guard) = (&arm.pattern, guard.iter());
            // rustc suggests a missing arm after this.
            let mut index = Literal::usize_unsuffixed(index);
            index.set_span(arm.end);
            quote_spanned!(span=> #(#pattern)* #(if #guard)* => #index,)
        });
        let rest = (!switch.has_every_child).then(|| quote_spanned!(span=> _ => 0,));
        let value = quote_spanned!(end=> #runtime::select(__context, #called));
        let body = quote_spanned!(span=> match #value { #(#arms)* #rest });
        let Piece { ty, value } = self.generated(is_move, &quote!(#runtime::usize), &body);
        Piece { ty, value: quote_spanned!(span=> { #stored #lent #value }) }
    }

    /// Passes a value through the method of `For` that checks its bound, so an error lands on it.
    pub(super) fn checked(
        &mut self,
        method: &str,
        value: &Value,
        more_generics: Option<usize>,
    ) -> Piece {
        let Value { ty, expression, span, .. } = value;
        let ((span, runtime), context) = (self.at(*span), self.context);
        let (method, more) = (Ident::new(method, span), more_generics.iter());
        let method = quote_spanned!(span=> #method::<#ty #(, #more)*>);
        let Some(host) = self.host.as_mut().filter(|host| host.defers_checks()) else {
            return Piece {
                ty: ty.clone(),
                value: quote_spanned!(span=> __for.#method(#expression)),
            };
        };
        // As a pointer it is instantiated, so its constants are checked too.
        let check =
            quote_spanned!(span=> let _: fn(_, _) -> _ = #runtime::For::<#context>::#method;);
        host.deferred_checks.push(check);
        Piece { ty: ty.clone(), value: expression.clone() }
    }
}
