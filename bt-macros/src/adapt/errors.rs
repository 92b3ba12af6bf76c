//! Closures that can fail, and the code that takes their errors to the nearest `OnError`.

use bt_syntax::catalog::FIRST;
use bt_syntax::snippet::{Snippet, is_capitalised};
use bt_syntax::tokens::{flatten, is_punct, is_word, trees};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};

use super::adapter::{Adapter, Catch, at};
use super::output::{Bound, Key};
use super::scope::{Access, Wrapped};
use crate::model::{Handler, Operand};

/// How many `Result`s and `Poll`s a result may have inside one another.
const LAYERS: usize = 4;

/// What a closure that can fail is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fallible {
    Action,
    Poll,
    Done,
    Probe,
    Enter,
}

impl Fallible {
    /// The name of its functions in bt-core.
    fn name(self) -> String {
        ["action", "poll", "done", "probe", "enter"]
            .get(self as usize)
            .copied()
            .unwrap_or_default()
            .into()
    }

    /// The type that a closure which never returns is taken to have.
    fn plain(self) -> TokenStream {
        match self {
            Self::Probe => quote!(__bt::bool),
            Self::Enter => quote!(()),
            _ => quote!(__bt::Status),
        }
    }
}

/// The further input of an attempt: its type in a signature, and in a bound.
pub struct Input(pub TokenStream, pub TokenStream);

impl Adapter<'_, '_> {
    /// The way out of a tree with `else`.
    pub fn leaving(&self) -> Option<Catch> {
        let error = self.setting.error?;
        let value = quote!(__bt::Leaves(__bt::Tag::<#error>::NEW));
        Some(Catch { value: self.playable(value, Some(&quote!(#error))), is_move: false })
    }

    fn playable(&self, catch: TokenStream, error: Option<&TokenStream>) -> TokenStream {
        let may_borrow = self.host.as_ref().is_some_and(|host| host.may_borrow(error));
        if self.is_checkable() && !may_borrow { quote!(__bt::Playable(#catch)) } else { catch }
    }

    /// The way to the handler of the current node.
    pub fn handler(&mut self, Handler { code, error }: &Handler) -> Catch {
        let (span, runtime) = at(code.end());
        let is_move = code.without_move().is_some();
        let Some(frame) = self.host.as_ref().map(|host| host.frame_type()) else {
            return Catch { value: self.stored_handler(code), is_move };
        };
        let Wrapped { bindings, function, .. } = self.wrap(code, Access::Unique);
        let mut call =
            quote_spanned!(span=> #bindings #runtime::raw_handler(__context, __error, #function););
        // The name of a function is repeated at each use, since its error's type is not written.
        if let Some(error) = error {
            let (key, input) = (Key::Argument(FIRST), quote_spanned!(span=> __error: #error));
            self.method(key, &input, &quote!(()), &call);
            let name = self.name("", key);
            call = quote_spanned!(span=> __own.#name(__context, __error););
        }
        let (ty, call) = (error.clone().unwrap_or(quote!(_)), self.lent(call));
        let value = quote_spanned!(span=> __bt::catcher(
            __for,
            __bt::Tag::<#frame>::NEW,
            __bt::Tag::<#ty>::NEW,
            |__frame, __context, __error| { let __own = &mut __frame.own; #call },
        ));
        Catch { value: self.playable(value, error.as_ref()), is_move }
    }

    /// An anonymous tree's handlers are in its frame, where all nodes below them can reach them.
    fn stored_handler(&mut self, code: &Snippet) -> TokenStream {
        let (span, runtime) = at(code.end());
        let [handler, catch] = ["__", "__catch_"].map(|prefix| self.name(prefix, Key::Value));
        // A function of another shape must not get into the frame, where it would fail again.
        let value = if code.closure().is_some() && self.locals_in(&quote!(#code)).is_empty() {
            quote_spanned!(span=> #runtime::handler(__for, #code))
        } else {
            let wrapped = self.wrap(code, Access::Unique);
            let Wrapped { bindings, function, .. } = &wrapped;
            let body = quote_spanned!(span=> #bindings #runtime::raw_handler(__context, __error, #function););
            let scoped = quote_spanned!(span=> __bt::scoped_done(__for, __takes));
            let hook =
                wrapped.into_closure(&scoped, &quote_spanned!(span=> __context, __error), &body);
            quote_spanned!(span=> { let __takes = __bt::Tag::NEW; (#hook.0, __takes) })
        };
        let index = syn::Index::from(self.adapted.handlers.len());
        self.adapted.handlers.push(quote_spanned!(span=> let #handler = #value;));
        self.adapted.handler_fields.push(quote!(#handler.0));
        self.adapted.statements.push(quote_spanned!(span=>
            let #catch = __bt::catcher(__for, __bt::Tag::of(&__frame), #handler.1, |__frame, __context, __error| {
                let _ = __bt::Hook::call(&mut __frame.handlers.#index, &mut __frame.own, __context, __error);
            });
        ));
        quote!(#catch)
    }

    /// Where the current node's errors go. Nowhere, if it reports an `else` instead.
    pub fn routing(&mut self) -> Option<TokenStream> {
        let has_else = self.node.arguments.get("else").is_some();
        self.adapted.has_open_errors |= self.plan.handler.is_none() && !has_else;
        let catch = self.catch.as_ref().filter(|_| !has_else).map(|catch| catch.value.clone());
        self.edit(|code| code.is_routed = catch.is_some());
        catch
    }

    /// The attempt for an argument, if the node has it.
    pub fn optional_attempt(&mut self, name: &'static str, role: Fallible) {
        if let Some(code) = self.node.arguments.code(name) {
            self.attempt(Key::Argument(name), role, code);
        }
    }

    pub fn attempt(&mut self, key: Key, role: Fallible, code: &Snippet) {
        let ((_, runtime), (end, _)) = (at(code.span()), at(code.end()));
        let input = (role == Fallible::Poll)
            .then(|| Input(quote!(&mut __bt::Task<'_>), quote!(&'__x mut __bt::Task<'__y>)));
        if !self.is_named() || self.routing().is_some() || self.is_remade() {
            let hook = self.giving(role, code, None);
            let attempt = self.attempting(&hook, role, code.span());
            return self.attempt_with(key, &attempt, input);
        }
        // This is what most closures are, so it is the least code that will do.
        let Wrapped { bindings, function, .. } = self.wrap(code, Access::Unique);
        let call = format_ident!("{}", role.name(), span = end);
        let node = self.setting.indices.of(self.plan.row);
        let has_else = self.node.arguments.get("else").is_some();
        let argument = input.as_ref().map(|_| quote_spanned!(end=> __input,));
        let body = quote_spanned!(end=>
            let __own = &mut __frame.own;
            #bindings
            #runtime::Calls::<Self, #has_else>::#call(#node, __whole, __env, #argument #function)
        );
        let input =
            input.map(|Input(ty, _)| quote_spanned!(end=> __input: #ty)).unwrap_or_default();
        self.function(key, &input, &quote!(-> __bt::Answer), &body);
    }

    /// An expression for a hook and the `Tag` of its result. An `on_done` has the `Tag` of its input.
    pub fn giving(
        &mut self,
        role: Fallible,
        code: &Snippet,
        takes: Option<&TokenStream>,
    ) -> TokenStream {
        let ((_, runtime), (end, _)) = (at(code.span()), at(code.end()));
        let (name, takes) = (role.name(), takes.as_slice());
        if !self.is_named() && self.locals_in(&quote!(#code)).is_empty() {
            let hold = format_ident!("{name}", span = end);
            return quote_spanned!(end=> #runtime::#hold(__for, #(#takes,)* #code));
        }
        let has_input = matches!(role, Fallible::Poll | Fallible::Done);
        let scoped =
            if has_input { format_ident!("scoped_{name}") } else { format_ident!("scoped") };
        let (raw, wrapped) =
            (format_ident!("raw_{name}", span = end), self.wrap(code, Access::Unique));
        let Wrapped { bindings, function, .. } = &wrapped;
        let argument = has_input.then(|| quote_spanned!(end=> __input,));
        let body = self
            .lent(quote_spanned!(end=> #bindings #runtime::#raw(__context, #argument #function)));
        let scoped = quote_spanned!(end=> __bt::#scoped(__for #(, #takes)*));
        wrapped.into_closure(&scoped, &quote_spanned!(end=> __context, __input), &body)
    }

    /// Joins what [`giving`](Self::giving) gave with the way that its errors take.
    pub fn attempting(&mut self, hook: &TokenStream, role: Fallible, place: Span) -> TokenStream {
        let (span, has_else) = (at(place).0, self.node.arguments.get("else").is_some());
        let mut hook = hook.clone();
        let sink = if let Some(catch) = self.routing() {
            hook = quote_spanned!(span=> __bt::Routable(#hook).__with_a_status());
            let peel = peel(&role.plain(), place);
            quote_spanned!(span=> __bt::routed(__hook.1, #catch, |__result, __takes| { #peel }))
        } else {
            quote!(__bt::Unheard::<#has_else>)
        };
        quote_spanned!(span=> { let __hook = #hook; __bt::Attempting(__hook.0, #sink) })
    }

    /// Stores an attempt, or in a named tree makes it at each call.
    pub fn attempt_with(&mut self, key: Key, attempt: &TokenStream, input: Option<Input>) {
        let span = Span::mixed_site();
        if !self.is_named() {
            self.store(key, attempt, Bound::Attempt(input.map_or(quote!(()), |input| input.1)));
            return;
        }
        let (declare_for, site) = (self.declare_for(), self.setting.indices.site(self.plan));
        let argument = if input.is_some() { quote_spanned!(span=> __input) } else { quote!(()) };
        let body = quote_spanned!(span=>
            #declare_for
            __bt::Attempt::<Self, _>::attempt(&mut #attempt, #site, __frame, __whole, __env, #argument)
        );
        let input =
            input.map(|Input(ty, _)| quote_spanned!(span=> __input: #ty)).unwrap_or_default();
        self.function(key, &input, &quote!(-> __bt::Answer), &body);
    }

    /// Below a handler, the value of an `Action` may turn out to be a function, whose errors count.
    pub fn caller(&mut self, [ty, tag]: &[TokenStream; 2], place: Span) {
        if self.routing().is_none() {
            return;
        }
        let (span, runtime) = at(place);
        let tick = self.lent(quote_spanned!(span=>
            (&&&#runtime::shape_of(&*__action, &*__context)).__tick(__action, __turn, __context)
        ));
        let hook = quote_spanned!(span=>
            #runtime::scoped_value(__for, #tag, |_, __context, (__action, __turn)| { #tick })
        );
        let attempt = self.attempting(&hook, Fallible::Action, place);
        let input = Input(quote!((&mut #ty, __bt::Turn)), quote!((&'__x mut #ty, __bt::Turn)));
        self.attempt_with(Key::Caller, &attempt, Some(input));
    }

    /// The code that reports the node's `else`, if it has one.
    pub fn otherwise(&mut self) {
        let (key, arguments) = (Key::Argument("else"), &self.node.arguments);
        let (Some(error), Some(catch)) = (arguments.code("else"), self.catch.clone()) else {
            return;
        };
        self.adapted.has_open_errors |= self.plan.handler.is_none();
        // A value has no `move` of its own, so it follows the closures around it.
        let own = match arguments.operand(FIRST) {
            Some(Operand::Function(code)) => Some(code),
            _ => arguments.code(FIRST).or(arguments.future(FIRST).map(|own| &own.make)),
        };
        let is_move = catch.is_move
            || own.is_some_and(|code| code.without_move().is_some())
            || only_copies(error.tokens());
        let ((span, runtime), catch) = (at(error.end()), catch.value);
        let (bindings, capture) =
            (self.bind(&quote!(#error), Access::Shared), is_move.then(|| quote!(move)));
        let report = quote_spanned!(span=>
            #runtime::otherwise(__for, #catch, #capture |__own| { #bindings #error })
        );
        if !self.is_named() {
            self.store(key, &report, Bound::Report);
            return;
        }
        let (declare_for, site) = (self.declare_for(), self.setting.indices.site(self.plan));
        let body = quote_spanned!(span=>
            #declare_for
            __bt::Report::<Self>::report(&mut #report, #site, __frame, __whole, __env);
        );
        self.function(key, &quote!(), &quote!(), &body);
    }
}

/// Code that finds the `Err` in `__result`, and converts it to the type that `__takes` names.
pub fn peel(plain: &TokenStream, place: Span) -> TokenStream {
    let (span, runtime) = at(place);
    let way = quote_spanned!(span=> (&&&&&__routing.shape()).__way());
    let peels =
        std::iter::repeat_n(quote_spanned!(span=> let __routing = #way.peel(__routing);), LAYERS);
    quote_spanned!(span=>
        let __routing = #runtime::route::<#plain, _, _>(__result, __takes);
        #(#peels)*
        #way.conclude(__routing)
    )
}

/// Whether an expression can only take locals by value, as `Fault::Code(code)` does. It is
/// evaluated many times, so they are `Copy`, and `move` changes nothing but how long they live.
fn only_copies(tokens: &[TokenTree]) -> bool {
    let tokens = flatten(tokens.iter().cloned());
    tokens.iter().enumerate().all(|(index, token)| {
        let before = |steps| index.checked_sub(steps).and_then(|index| tokens.get(index));
        match token {
            TokenTree::Punct(punct) => ":,.+-".contains(punct.as_char()),
            TokenTree::Group(group) => {
                let calls_local_or_method = !is_punct(before(2), ':')
                    && matches!(before(1), Some(TokenTree::Ident(name)) if !is_capitalised(name));
                group.delimiter() != Delimiter::Bracket
                    && !calls_local_or_method
                    && only_copies(&trees(group.stream()))
            }
            token => !is_word(Some(token), "match"),
        }
    })
}
