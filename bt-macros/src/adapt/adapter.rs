//! The state of the walk that adapts a tree's user code.

use std::collections::BTreeMap;

use bt_syntax::tokens::generated_at;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;

use super::host::Host;
use super::output::{Adapted, Bound, Callee, Item, Key, NodeCode, Part};
use crate::lower::{Lowered, Path, Plan, Store};
use crate::model::ValidNode;
use crate::tokens::{Indices, snake_case};

/// What is the same for all of a tree's code.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub lowered: &'a Lowered,
    pub indices: &'a Indices,
    /// As the user's code can name it.
    pub context: &'a Type,
    /// Whether the context has a `_` in it.
    pub is_inferred: bool,
    /// The tree's `else`.
    pub error: Option<&'a Type>,
}

/// The way to the nearest `OnError`, or out of the tree.
#[derive(Clone)]
pub struct Catch {
    /// An expression for bt-core's `Catch`.
    pub value: TokenStream,
    pub is_move: bool,
}

pub struct Adapter<'a, 'tree> {
    pub setting: Setting<'a>,
    /// Present for a named tree.
    pub host: Option<&'a mut Host<'tree>>,
    pub adapted: Adapted,
    /// The node that is being adapted.
    pub plan: &'a Plan,
    pub node: &'a ValidNode,
    /// The names and rows of the `Let`s above it, outermost first.
    pub locals: Vec<(&'a Ident, usize)>,
    pub catch: Option<Catch>,
    /// By row, into the store of its futures and into that of the locals.
    pub future_paths: BTreeMap<usize, Path>,
    pub local_paths: BTreeMap<usize, Path>,
}

/// The span for code that is generated on behalf of `place`, and the runtime under that span.
pub fn at(place: Span) -> (Span, Ident) {
    let span = generated_at(place);
    (span, Ident::new("__bt", span))
}

impl<'a, 'tree> Adapter<'a, 'tree> {
    pub fn new(
        setting: Setting<'a>,
        root: &'a ValidNode,
        host: Option<&'a mut Host<'tree>>,
    ) -> Self {
        let Lowered { top, futures, typed_futures, locals, .. } = setting.lowered;
        let paths = |stores: &[&Option<Store>]| {
            stores.iter().copied().flatten().flat_map(Store::paths).collect()
        };
        let nodes = std::iter::repeat_with(NodeCode::default).take(top.end_row).collect();
        let mut adapter = Self {
            setting,
            host,
            adapted: Adapted { nodes, has_else: setting.error.is_some(), ..Adapted::default() },
            plan: top,
            node: root,
            locals: Vec::new(),
            catch: None,
            future_paths: paths(&[futures, typed_futures]),
            local_paths: paths(&[locals]),
        };
        adapter.catch = adapter.leaving();
        adapter
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut NodeCode)) {
        self.adapted.nodes.get_mut(self.plan.row).into_iter().next().map(change);
    }

    pub fn is_named(&self) -> bool {
        self.host.is_some()
    }

    /// Whether this is a tree's second code, whose context only lends out views.
    pub fn is_remade(&self) -> bool {
        self.host.as_ref().is_some_and(|host| host.first.is_some())
    }

    /// Lets `body` read the user's context as `__context`.
    pub fn lent(&self, body: TokenStream) -> TokenStream {
        if !self.is_remade() {
            return body;
        }
        quote_spanned!(Span::mixed_site()=> __context.lend(|__context| { #body }))
    }

    pub fn is_checkable(&self) -> bool {
        self.host.as_ref().is_some_and(|host| host.is_checkable)
    }

    pub fn is_concrete(&self) -> bool {
        self.host.as_ref().is_some_and(|host| host.is_concrete())
    }

    /// A name for the current node's code, such as `on_halted_3`.
    pub fn name(&self, prefix: &str, key: Key) -> Ident {
        let word = match key {
            Key::Argument("") => snake_case(self.plan.kind),
            Key::Argument(name) => name.to_owned(),
            Key::Watched(index) => format!("value_{index}"),
            key => format!("{key:?}").to_lowercase(),
        };
        format_ident!("{prefix}{word}_{}", self.plan.row, span = Span::mixed_site())
    }

    pub fn call_as(&mut self, key: Key, callee: Callee) {
        self.edit(|code| code.callees.push((key, callee)));
    }

    /// Stores `value` in an anonymous tree, and gives its type parameter and its variable.
    pub fn store(&mut self, key: Key, value: &TokenStream, bound: Bound) -> (Ident, Ident) {
        let variable = self.name("__", key);
        let count = self.adapted.statements.len();
        let generic = format_ident!("__N{count}");
        self.adapted.statements.push(quote_spanned!(Span::mixed_site()=> let #variable = #value;));
        let (is_pinned, ty) = match bound {
            Bound::MadeTree(_) => (false, quote!(__bt::Tag<#generic>)),
            _ => (matches!(bound, Bound::Tree), quote!(#generic)),
        };
        let generic_and_bound = Some((generic.clone(), bound));
        let item = Item {
            key,
            ty,
            value: quote!(#variable),
            place: self.node.span,
            generic: generic_and_bound,
            is_pinned,
        };
        self.edit(|code| code.items.push(item));
        self.call_as(key, Callee::Stored);
        (generic, variable)
    }

    /// Keeps `value` in a named tree's code, or else stores it.
    pub fn keep(&mut self, key: Key, value: TokenStream, bound: Bound) {
        if self.is_named() {
            self.call_as(key, Callee::Part(self.adapted.parts.len()));
            self.adapted.parts.push(Part { bound, value });
        } else {
            self.store(key, &value, bound);
        }
    }

    /// Makes `body` a function of a named tree's code. It reads `__frame`, `__whole` and `__env`.
    pub fn function(
        &mut self,
        key: Key,
        input: &TokenStream,
        output: &TokenStream,
        body: &TokenStream,
    ) {
        let name = self.name("call_", key);
        let Some(host) = &mut self.host else { return };
        let frame = host.frame_type();
        host.functions.push(quote_spanned! {Span::mixed_site()=>
            #[inline]
            fn #name<__E: __bt::Env<Self>>(
                __frame: &mut #frame,
                __whole: &mut __E::Whole,
                __env: &mut __E,
                #input
            ) #output {
                #body
            }
        });
        self.call_as(key, Callee::Function(name));
    }

    /// In a named tree, the statement that gives a body the `__for` that an anonymous tree has.
    pub fn declare_for(&self) -> TokenStream {
        self.host.as_deref().map(declare_for).unwrap_or_default()
    }
}

pub fn declare_for(host: &Host<'_>) -> TokenStream {
    let (context, own) = (&host.context, host.ty());
    quote_spanned!(Span::mixed_site()=>
        let __for = __bt::For::<#context>::CONTEXT.with(__bt::Tag::<#own>::NEW);
    )
}
