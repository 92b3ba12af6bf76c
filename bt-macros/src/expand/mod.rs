//! From a well-formed tree to calls of bt-core's constructors.

mod anonymous;
mod attributes;
mod captures;
mod constants;
mod errors;
mod futures;
mod guards;
mod hooks;
mod host;
mod layout;
mod named;
mod nodes;
mod outline;
mod structure;
mod subtrees;
mod time;
mod values;

use std::collections::VecDeque;

use bt_syntax::catalog::{FIRST, Kind};
use bt_syntax::errors::Errors;
use bt_syntax::parse::Header;
use bt_syntax::tokens::generated_at;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use crate::model::ValidNode;

/// The errors come with a tree, so that its uses add none and editors still complete its closures.
pub fn tree(
    runtime: &TokenTree,
    header: &Header,
    root: &ValidNode,
    mut errors: Errors,
) -> TokenStream {
    let stand_in = ValidNode::stand_in(root.span, Vec::new());
    let is_beyond = is_beyond_this_engine(header, root);
    if is_beyond && errors.count() == 0 {
        errors.at(root.span, "this tree is valid, but the engine cannot run it yet");
    }
    let root = if is_beyond { &stand_in } else { root };
    let errors = errors.into_tokens();
    match (&header.named, &header.context) {
        (Some(named), context) => named::tree(runtime, named, context.as_ref(), root, &errors),
        (None, Some(context)) => anonymous::tree(runtime, context, root, &errors),
        (None, None) => errors,
    }
}

fn is_beyond_this_engine(header: &Header, root: &ValidNode) -> bool {
    let is_new = |node: &ValidNode| {
        matches!(node.kind, Kind::Let | Kind::Suspend | Kind::Using | Kind::Watch)
            || node.arguments.maker(FIRST).is_some()
            || header.named.is_some()
                && node.arguments.future(FIRST).is_some_and(|future| future.ty.is_none())
    };
    let mut derives = header.named.iter().flat_map(crate::validate::derived);
    header.error.is_some()
        || root.find(&is_new).is_some()
        || derives.any(|derive| derive.is_serde())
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

    /// `Type::NEW`
    fn constant(ty: TokenStream) -> Self {
        Self { value: quote!(<#ty>::NEW), ty }
    }

    fn inferred(value: TokenStream) -> Self {
        Self { ty: quote!(_), value }
    }

    /// Their types, and their values.
    fn split(pieces: &[Self]) -> (Vec<&TokenStream>, Vec<&TokenStream>) {
        pieces.iter().map(|piece| (&piece.ty, &piece.value)).unzip()
    }
}

/// Assembles the nodes of one tree.
struct Assembler<'a, 'tree> {
    /// An alias of `bt_core::__private`. Unlike `$crate`, it can take any span.
    runtime: Ident,
    /// As the tree's code can name it.
    context: &'a syn::Type,
    /// Present for a named tree.
    host: Option<&'a mut host::Host<'tree>>,
    first_timed_node: Option<Span>,
    /// The slots that the current node holds while its children run, with those of the nodes that
    /// may run beside it, and the same while no child runs.
    taken: layout::Taken,
    taken_between_runs: layout::Taken,
    /// Of the `Async` leaves that are still to come.
    future_paths: VecDeque<TokenStream>,
    handler: Option<errors::Nearest>,
    /// The closures of an anonymous tree's `OnError` nodes.
    handlers: Vec<TokenStream>,
}

/// A tree's nodes and its frame. Their values expect `__for`, a `For<Context>`, in scope.
struct Assembly {
    /// Statements that come before those values.
    preamble: TokenStream,
    /// A statement that checks for a clock, if the tree needs one.
    clock_check: Option<TokenStream>,
    nodes: Piece,
    frame: Piece,
}

fn assemble<'a>(
    runtime: &Ident,
    context: &'a syn::Type,
    host: Option<&'a mut host::Host<'_>>,
    root: &ValidNode,
) -> Assembly {
    let (layout, futures) = (layout::of(root), futures::of(root, runtime));
    let mut assembler = Assembler {
        runtime: runtime.clone(),
        context,
        host,
        first_timed_node: None,
        taken: layout.lanes,
        taken_between_runs: layout.lanes,
        future_paths: futures.paths,
        handler: None,
        handlers: Vec::new(),
    };
    let (nodes, taken) = assembler.node(&layout.child, layout::Lane::Root, layout.lanes);
    let (slots, futures) = (assembler.slots(layout.root_width, taken), futures.ty);
    let clock_check = assembler.first_timed_node.map(|place| {
        let (span, runtime) = assembler.at(place);
        quote_spanned!(span=> #runtime::needs_clock(__for);)
    });
    let (span, handlers) = (Span::mixed_site(), assembler.handlers);
    let preamble = quote_spanned!(span=>
        let __handlers = (#(#handlers,)*);
        let __futures = <#futures as #runtime::Vacant>::VACANT;
    );
    let frame = Piece {
        ty: quote!(#runtime::Frame<#slots, (), #futures>),
        value: quote_spanned!(span=> #runtime::Frame::<#slots, _, _>::new(__handlers, __futures)),
    };
    Assembly { preamble, clock_check, nodes, frame }
}

impl Assembler<'_, '_> {
    /// The span for code that is generated on behalf of `place`, and the runtime under that span.
    fn at(&self, place: Span) -> (Span, Ident) {
        let mut runtime = self.runtime.clone();
        runtime.set_span(generated_at(place));
        (runtime.span(), runtime)
    }

    /// An item of the runtime.
    fn path(&self, name: &str) -> TokenStream {
        let (runtime, name) = (&self.runtime, Ident::new(name, Span::call_site()));
        quote!(#runtime::#name)
    }

    fn unit(&self, name: &str) -> Piece {
        Piece::unit(self.path(name))
    }

    /// `Name(parts…)`, of the type `Name<flags…, parts…>`. Without parts it is a unit struct.
    fn tuple(&self, name: &str, flags: &[bool], parts: &[Piece]) -> Piece {
        let (path, (types, values)) = (self.path(name), Piece::split(parts));
        let holes = parts.iter().map(|_| quote!(_));
        let fields = (!parts.is_empty()).then(|| quote!((#(#values),*)));
        Piece {
            ty: quote!(#path<#(#flags,)* #(#types),*>),
            value: quote!(#path::<#(#flags,)* #(#holes),*> #fields),
        }
    }

    /// `Name::new(parts…)`, of the type `Name<parts…>`.
    fn constructed(&self, name: &str, parts: &[Piece]) -> Piece {
        let (path, (types, values)) = (self.path(name), Piece::split(parts));
        Piece { ty: quote!(#path<#(#types),*>), value: quote!(#path::new(#(#values),*)) }
    }
}

/// Brings in the stand-ins that keep a leaf's type error from causing a second one.
fn fallback_traits(runtime: &TokenTree) -> TokenStream {
    quote!(use #runtime::__private::{IllTyped as _, Unbounded as _};)
}
