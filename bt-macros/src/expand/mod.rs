//! From a well-formed tree to calls of bt-core's constructors.

mod anonymous;
mod attributes;
mod captures;
mod constants;
mod hooks;
mod host;
mod marks;
mod named;
mod nodes;
mod outline;

use bt_syntax::errors::Errors;
use bt_syntax::parse::Header;
use bt_syntax::tokens::generated_at;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use crate::model::Node;

/// The errors come with a tree, so that its uses add none and editors still complete its closures.
pub fn tree(runtime: &TokenTree, header: &Header, root: &Node, errors: Errors) -> TokenStream {
    let errors = errors.into_tokens();
    match (&header.named, &header.context) {
        (Some(named), context) => named::tree(runtime, named, context.as_ref(), root, &errors),
        (None, Some(context)) => anonymous::tree(runtime, context, root, &errors),
        (None, None) => errors,
    }
}

/// A part of a tree: its type, in which an anonymous tree may have `_`, and its value.
struct Piece {
    ty: TokenStream,
    value: TokenStream,
}

impl Piece {
    /// A unit struct.
    fn unit(ty: TokenStream) -> Self {
        Self { value: ty.clone(), ty }
    }

    fn inferred(value: TokenStream) -> Self {
        Self { ty: quote!(_), value }
    }

    /// `Type::NEW`
    fn constant(ty: TokenStream) -> Self {
        Self { value: quote!(<#ty>::NEW), ty }
    }

    /// `Type::new(arguments)`
    fn new(ty: TokenStream, arguments: &[&Self]) -> Self {
        let arguments = arguments.iter().map(|argument| &argument.value);
        Self { value: quote!(<#ty>::new(#(#arguments),*)), ty }
    }
}

/// Assembles the nodes of one tree. Its values expect `__for`, a `For<Context>`, in scope.
struct Assembler<'a, 'tree> {
    /// An alias of `bt_core::__private`. Unlike `$crate`, it can take any span.
    runtime: Ident,
    /// As written, with its elided lifetimes.
    context: &'a syn::Type,
    /// Present for a named tree.
    host: Option<&'a mut host::Host<'tree>>,
    first_timed_node: Option<Span>,
}

impl Assembler<'_, '_> {
    /// The span for code that is generated on behalf of `place`, and the runtime under that span.
    fn at(&self, place: Span) -> (Span, Ident) {
        let mut runtime = self.runtime.clone();
        runtime.set_span(generated_at(place));
        (runtime.span(), runtime)
    }

    /// The statements that the assembled value needs before it.
    fn preamble(&self) -> TokenStream {
        let (runtime, context) = (&self.runtime, self.context);
        let clock = self.first_timed_node.map(|place| {
            let (span, runtime) = self.at(place);
            quote_spanned!(span=> #runtime::needs_clock(__for);)
        });
        quote_spanned!(Span::mixed_site()=> let __for = #runtime::For::<#context>::CONTEXT; #clock)
    }
}

/// Brings in the stand-ins that keep a leaf's type error from causing a second one.
fn fallback_traits(runtime: &TokenTree) -> TokenStream {
    quote!(use #runtime::__private::{IllTyped as _, Unbounded as _};)
}
