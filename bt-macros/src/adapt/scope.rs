//! Wraps the user's code in a closure of ours, which binds the parameters and locals that it uses.

use bt_syntax::snippet::{Closure, Snippet};
use bt_syntax::tokens::{cut, flatten, is_punct, stream};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::adapter::{Adapter, at};
use crate::names;
use crate::tokens::store_pattern;

/// How a closure gets the context, and so its locals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Shared,
    Unique,
}

/// The user's function, ready to be called inside a closure of ours.
#[derive(Default)]
pub struct Wrapped {
    /// Statements that run once, before our closure is made.
    pub before: TokenStream,
    /// Ours takes over the `move` of the user's closure.
    pub is_move: bool,
    /// Statements that read `__own`.
    pub bindings: TokenStream,
    pub function: TokenStream,
}

impl Wrapped {
    /// Calls `constructor` on our closure, which has these further `inputs`.
    pub fn into_closure(
        self,
        constructor: &TokenStream,
        inputs: &TokenStream,
        body: &TokenStream,
    ) -> TokenStream {
        let (before, capture) = (self.before, self.is_move.then(|| quote!(move)));
        let (call, arguments) = split_call(constructor);
        // A borrow error marks the closure, which so has to be where the user's is.
        let first = inputs.clone().into_iter().next();
        let span = first.map_or_else(Span::mixed_site, |input| input.span());
        let made = quote_spanned!(span=> #call(#arguments, #capture |__own, #inputs| { #body }));
        if before.is_empty() { made } else { quote_spanned!(span=> { #before #made }) }
    }
}

/// The function and the arguments of a call.
fn split_call(call: &TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens: Vec<_> = call.clone().into_iter().collect();
    match tokens.pop() {
        Some(TokenTree::Group(arguments)) => (stream(&tokens), arguments.stream()),
        _ => (call.clone(), TokenStream::new()),
    }
}

impl<'a> Adapter<'a, '_> {
    pub fn wrap(&mut self, code: &Snippet, access: Access) -> Wrapped {
        let (span, _) = at(code.span());
        if let Some(copy) = self.host.as_mut().and_then(|host| host.copy_of(code)) {
            return Wrapped { function: quote_spanned!(span=> &mut #copy), ..Wrapped::default() };
        }
        let (before, closure) = match code.closure() {
            _ if self.is_named() => {
                let bindings = self.bind(&quote!(#code), access);
                return Wrapped { bindings, function: quote!(#code), ..Wrapped::default() };
            }
            Some(Closure::EndsBlock) => split_block(code),
            Some(_) => (TokenStream::new(), code.clone()),
            None => {
                let before = quote_spanned!(span=> let mut __function = #code;);
                let function = quote_spanned!(span=> &mut __function);
                return Wrapped { before, is_move: true, function, ..Wrapped::default() };
            }
        };
        let without_move = closure.without_move();
        let (is_move, closure) = (without_move.is_some(), without_move.unwrap_or(closure));
        let function = quote!(#closure);
        Wrapped { before, is_move, bindings: self.bind(&function, access), function }
    }

    /// The locals that `code` uses, with the rows of their `Let`s.
    pub fn locals_in(&self, code: &TokenStream) -> Vec<(&'a Ident, usize)> {
        if self.locals.is_empty() {
            return Vec::new();
        }
        let used = names::used(code, self.locals.iter().map(|&(name, _)| name));
        let is_hidden = |index: usize, name: &Ident| {
            let name = names::Name::of(name);
            self.locals.iter().skip(index + 1).any(|(inner, _)| names::Name::of(inner).is(&name))
        };
        let locals = self.locals.iter().enumerate();
        let visible =
            locals.filter(|(index, (name, _))| used.contains(index) && !is_hidden(*index, name));
        visible.map(|(_, &local)| local).collect()
    }

    /// Statements that give `code` the parameters and locals that it uses, from `__own`.
    pub fn bind(&mut self, code: &TokenStream, access: Access) -> TokenStream {
        let (locals, names) = (self.locals_in(code), self.local_names());
        let mut bindings =
            self.host.as_mut().map(|host| host.bind_parameters(code, &names)).unwrap_or_default();
        let binding =
            |row| locals.iter().find(|local| local.1 == row).map(|(name, _)| quote!(#name));
        let store = self.setting.lowered.locals.as_ref();
        if let Some(pattern) = store.and_then(|store| store_pattern(store, &binding)) {
            let (store, names) = (self.locals_store(), locals.iter().map(|(name, _)| name));
            let borrow = if access == Access::Shared { quote!(&*) } else { quote!() };
            bindings.extend(quote_spanned!(Span::mixed_site()=>
                let #pattern = #borrow #store else { __bt::cannot_be() };
                #(let _ = &#names;)*
            ));
        }
        bindings
    }

    pub fn local_names(&self) -> Vec<&'a Ident> {
        self.locals.iter().map(|&(name, _)| name).collect()
    }

    pub fn locals_store(&self) -> TokenStream {
        if self.is_named() {
            quote_spanned!(Span::mixed_site()=> &mut __own.locals)
        } else {
            quote_spanned!(Span::mixed_site()=> &mut *__own)
        }
    }
}

/// The statements of `{ let x = …; move |c| … }`, and its closure.
fn split_block(block: &Snippet) -> (TokenStream, Snippet) {
    let tokens = match block.tokens() {
        [TokenTree::Group(block)] => flatten(block.stream()),
        tokens => tokens.to_vec(),
    };
    let end =
        tokens.iter().rposition(|token| is_punct(Some(token), ';')).map_or(0, |last| last + 1);
    let (statements, closure) = cut(&tokens, end);
    (stream(statements), Snippet::new(closure))
}
