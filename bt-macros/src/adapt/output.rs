//! What the adapters give the templates: for each node, what it stores and how its code is called.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::lower::Path;

/// What a piece of the user's code is to its node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The argument with this name.
    Argument(&'static str),
    /// The user's value or subtree.
    Value,
    /// What ticks an action that is a value, and finds its errors.
    Caller,
    Way,
    /// The second end of a `pause`.
    Longest,
    /// What drops a local.
    Release,
    Watched(usize),
    /// The room for the spares of the subtrees in a `Suspend`'s work.
    Spares,
}

pub enum Callee {
    /// It is the node's [`Item`] with the same key.
    Stored,
    /// A method of a named tree's parameters.
    Method(Ident),
    /// A function of a named tree's code, which takes the environment.
    Function(Ident),
    /// A member of a named tree's code.
    Part(usize),
    Constant(TokenStream),
}

/// Something that lasts between runs.
pub struct Item {
    pub key: Key,
    pub ty: TokenStream,
    pub value: TokenStream,
    /// Where the user wrote it.
    pub place: Span,
    /// In an anonymous tree, the type parameter in `ty` and what the templates need of it.
    pub generic: Option<(Ident, Bound)>,
    pub is_pinned: bool,
}

/// What a type parameter must be.
pub enum Bound {
    /// With this input, and any bound on its output.
    Hook(TokenStream, TokenStream),
    Attempt(TokenStream),
    /// One of the user's traits.
    Role(TokenStream),
    Report,
    Recipe,
    Room,
    Way(TokenStream),
    /// One that needs nothing of the frame.
    DetachedWay(TokenStream),
    Tree,
    /// A tree that is at the end of this path into the locals.
    MadeTree(Path),
}

impl Bound {
    /// `'__x` is the lifetime of an input, and `'__y` a second one.
    pub fn on(&self, generic: &Ident, setting: &TokenStream) -> TokenStream {
        let bound = match self {
            Self::Hook(input, output) => quote!(for<'__x> __bt::Hook<__C, __O, #input, #output>),
            Self::Attempt(input) => quote!(for<'__x, '__y> __bt::Attempt<#setting, #input>),
            Self::Role(role) => quote!(__bt::#role<__C>),
            Self::Report => quote!(__bt::Report<#setting>),
            Self::Room => quote!(__bt::Room),
            Self::Recipe => quote!(__bt::Recipe<#setting>),
            Self::Way(tree) => quote!(__bt::Way<#setting, #tree>),
            Self::DetachedWay(tree) => quote!(__bt::Way<__bt::Frameless<#setting>, #tree>),
            Self::Tree => quote!(__bt::Rooted),
            Self::MadeTree(path) => {
                let path = path.ty();
                return quote! {
                    #generic: __bt::Rooted + __bt::Unpin,
                    #path: __bt::Local<__O, Value = #generic>
                };
            }
        };
        quote!(#generic: #bound)
    }
}

/// What is known of a subtree when it is embedded. One that runs then is a stray.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Idleness {
    #[default]
    Unknown,
    /// It cannot have been ticked.
    Own,
    /// Nor can any subtree in it.
    Throughout,
}

#[derive(Default)]
#[allow(clippy::struct_excessive_bools)]
pub struct NodeCode {
    pub items: Vec<Item>,
    pub callees: Vec<(Key, Callee)>,
    /// The type of its subtree, as the tree's code names it.
    pub subtree: Option<TokenStream>,
    /// An expression for the `Tag` of that type.
    pub tag: Option<TokenStream>,
    /// The way to its subtree among the locals, if that is made at its start.
    pub made: Option<Path>,
    /// That subtree needs nothing else of the frame, so it is used where it is.
    pub is_detached: bool,
    /// Its errors go to a handler, or out of the tree.
    pub is_routed: bool,
    /// A closure gives its subtree a context.
    pub has_closure: bool,
    /// That uses a local.
    pub needs_locals: bool,
    pub idleness: Idleness,
}

impl NodeCode {
    pub fn was_idle(&self) -> bool {
        self.idleness != Idleness::Unknown
    }

    pub fn callee(&self, key: Key) -> Option<&Callee> {
        self.callees.iter().find(|(own, _)| *own == key).map(|(_, callee)| callee)
    }
}

/// A member of a named tree's code: a closure, or what holds some, whose type has no name.
pub struct Part {
    pub bound: Bound,
    pub value: TokenStream,
}

/// All of a tree's user code.
#[derive(Default)]
pub struct Adapted {
    /// By row.
    pub nodes: Vec<NodeCode>,
    pub parts: Vec<Part>,
    /// In an anonymous tree: the statements that make the handlers, their places in the frame, and
    /// the statements that make the items.
    pub handlers: Vec<TokenStream>,
    pub handler_fields: Vec<TokenStream>,
    pub statements: Vec<TokenStream>,
    /// A statement that checks for a clock, if the tree needs one.
    pub clock_check: Option<TokenStream>,
    /// Some closure may give an `Err` that nothing in the tree takes.
    pub has_open_errors: bool,
    pub has_else: bool,
}
