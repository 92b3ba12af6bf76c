//! What all the templates of one tree share.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{GenericParam, Generics};

use super::frame::field;
use super::storage::{Nodes, Storage};
use crate::adapt::{Adapted, Callee};
use crate::lower::{Below, Lane, Lowered};
use crate::model::ValidNode;
use crate::tokens::{Indices, number};

/// How a tree's code names its types.
pub struct Types {
    /// That of the code itself, and the generics and the `where` of an impl for it.
    pub code: TokenStream,
    pub generics: Generics,
    pub bounds: TokenStream,
    pub setting: TokenStream,
    pub context: TokenStream,
    pub frame: TokenStream,
    /// The context only lends out the user's, so the user's values need a wrapper.
    pub is_lent: bool,
}

pub struct Tree<'a> {
    pub root: &'a ValidNode,
    pub lowered: &'a Lowered,
    pub adapted: &'a Adapted,
    pub storage: Option<&'a Storage<'a>>,
    pub indices: &'a Indices,
    pub types: Types,
    pub is_named: bool,
    /// Only then does it have the checker's hooks.
    pub is_checkable: bool,
    /// The types of its subtrees, in pre-order.
    pub subtrees: Vec<&'a TokenStream>,
    /// The methods that the templates have written so far.
    pub methods: RefCell<Vec<TokenStream>>,
    /// The same for impls of traits.
    pub impls: RefCell<Vec<TokenStream>>,
    /// The halts of the inner nodes so far, by row.
    pub halts: RefCell<BTreeMap<usize, TokenStream>>,
    /// The rows of the nodes that a template sends a notice to.
    pub notified: RefCell<BTreeSet<usize>>,
}

/// The type parameter for one of a named tree's parts.
pub fn part_name(index: usize) -> Ident {
    format_ident!("__P{index}")
}

impl Tree<'_> {
    /// A constant that says whether something there winds down, unless nothing can.
    pub fn winds_down(&self, below: &Below) -> Option<TokenStream> {
        self.any(below.wind_downs, &below.subtrees, "__WINDS_DOWN")
    }

    pub fn has_commands(&self, below: &Below) -> Option<TokenStream> {
        self.any(below.commands, &below.subtrees, "__HAS_COMMANDS")
    }

    fn any(&self, is_known: bool, subtrees: &Range<usize>, fact: &str) -> Option<TokenStream> {
        if is_known {
            return Some(quote!(true));
        }
        let (fact, mut seen) = (format_ident!("{fact}"), BTreeSet::new());
        let subtrees = self.subtrees.get(subtrees.clone())?.iter();
        let distinct = subtrees.filter(|ty| seen.insert(ty.to_string()));
        let facts: Vec<_> = distinct.map(|ty| quote!(__bt::Sub::<#ty>::#fact)).collect();
        match facts.as_slice() {
            [] | [_] => facts.into_iter().next(),
            _ => Some(quote!(const { __bt::any(&[#(#facts),*]) })),
        }
    }

    /// The type parameters of a branch's storage, and the bounds on those and on its parts. rustc
    /// proves a bound at each call, so a method has no others.
    pub fn generics<'a>(&self, nodes: &Nodes<'a>) -> (Vec<&'a Ident>, Vec<TokenStream>) {
        let (generics, mut bounds) = nodes.generics(&self.types.setting);
        let codes = self.adapted.nodes.get(nodes.rows()).unwrap_or_default();
        bounds.extend(codes.iter().flat_map(|code| &code.callees).filter_map(|(_, callee)| {
            let &Callee::Part(index) = callee else { return None };
            Some(self.adapted.parts.get(index)?.bound.on(&part_name(index), &self.types.setting))
        }));
        (generics, bounds)
    }

    /// Writes a method over the frame, the context, one branch's `nodes` and the environment. With
    /// the first two in front, they stay in the registers that a tick got them in.
    pub fn method(
        &self,
        head: &TokenStream,
        inputs: &TokenStream,
        nodes: &Nodes<'_>,
        output: &TokenStream,
        body: &TokenStream,
    ) {
        let Types { setting, frame, .. } = &self.types;
        let ((generics, bounds), nodes) = (self.generics(nodes), nodes.declaration());
        let bounds = (!bounds.is_empty()).then(|| quote!(where #(#bounds),*));
        self.methods.borrow_mut().push(quote! {
            #head<__E: __bt::Env<#setting> #(, #generics)*>(
                self, frame: &mut #frame, whole: &mut __E::Whole, #inputs #nodes env: &mut __E,
            ) #output #bounds {
                #body
            }
        });
    }

    /// Writes a method that passes a notice on, for which it needs no context.
    pub fn notice_method(&self, name: &TokenStream, nodes: &Nodes<'_>, body: &TokenStream) {
        let Types { frame, .. } = &self.types;
        let ((generics, bounds), nodes) = (self.generics(nodes), nodes.declaration());
        let bounds = (!bounds.is_empty()).then(|| quote!(where #(#bounds),*));
        self.methods.borrow_mut().push(quote! {
            #[inline]
            fn #name<__M: __bt::Mode #(, #generics)*>(
                self, notice: __bt::Notice, frame: &mut #frame, #nodes pass: &mut __bt::Pass<__M>
            ) #bounds {
                #body
            }
        });
    }

    /// Writes an impl of a trait for the tree's code, which is generic over one branch's `nodes`.
    pub fn implement(&self, name: &TokenStream, nodes: &Nodes<'_>, items: &TokenStream) {
        let Types { code, generics, bounds, .. } = &self.types;
        let ((added, more_bounds), mut generics) = (self.generics(nodes), generics.clone());
        generics
            .params
            .extend(added.into_iter().map(|name| GenericParam::Type(name.clone().into())));
        let (generics, ..) = generics.split_for_impl();
        let written = quote!(impl #generics #name for #code #bounds #(#more_bounds),* { #items });
        self.impls.borrow_mut().push(written);
    }

    /// The impls with all that has been written.
    pub fn written(&self) -> TokenStream {
        let Types { code, generics, bounds, .. } = &self.types;
        let ((generics, ..), methods, impls) =
            (generics.split_for_impl(), self.methods.take(), self.impls.take());
        quote!(impl #generics #code #bounds { #(#methods)* } #(#impls)*)
    }

    /// A call of a [`method`](Self::method).
    pub fn call(name: &Ident, inputs: &TokenStream, nodes: &Nodes<'_>) -> TokenStream {
        let arguments = Self::arguments(inputs, nodes);
        quote!(self.#name(#arguments))
    }

    /// The arguments of such a call.
    pub fn arguments(inputs: &TokenStream, nodes: &Nodes<'_>) -> TokenStream {
        let nodes = nodes.argument();
        quote!(frame, whole, #inputs #nodes env)
    }
}

impl Lane {
    /// Its slot, with any tag.
    pub fn place(self) -> TokenStream {
        let field = field(self.slot());
        quote!(frame.#field)
    }

    /// An expression for its mark.
    pub fn get(self) -> TokenStream {
        self.get_in(&self.place())
    }

    /// A statement that stores one.
    pub fn set(self, mark: &TokenStream) -> TokenStream {
        self.set_in(&self.place(), mark)
    }

    /// The same two, where a `place` stands for its slot.
    pub fn get_in(self, place: &TokenStream) -> TokenStream {
        match self {
            Self::Whole(_) => quote!(#place.mark()),
            Self::Tagged(_) => quote!(#place.place()),
            Self::Quarter(_, shift) => {
                let shift = number(shift.into());
                quote!(__bt::quarter(#place, #shift))
            }
        }
    }

    pub fn set_in(self, place: &TokenStream, mark: &TokenStream) -> TokenStream {
        match self {
            Self::Whole(_) | Self::Tagged(_) => quote!(#place.keep(#mark);),
            Self::Quarter(_, shift) => {
                let shift = number(shift.into());
                quote!(__bt::keep_quarter(&mut #place, #shift, #mark);)
            }
        }
    }
}
