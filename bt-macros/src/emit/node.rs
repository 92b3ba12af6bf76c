//! One node, as a template sees it.

use bt_syntax::catalog::Kind;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::frame::field;
use super::storage::Nodes;
use super::tree::Tree;
use crate::adapt::{Callee, Key, NodeCode};
use crate::lower::{Below, Plan, Role};
use crate::model::{Arguments, ValidNode};
use crate::tokens::{number, snake_case};

#[derive(Clone)]
pub struct Node<'a> {
    pub tree: &'a Tree<'a>,
    pub plan: &'a Plan,
    pub source: &'a ValidNode,
    /// Its storage and that of all below it.
    pub nodes: Nodes<'a>,
}

impl<'a> Node<'a> {
    /// The root's child, in a method that has all the storage.
    pub fn top(tree: &'a Tree<'a>) -> Self {
        Self {
            tree,
            plan: &tree.lowered.top,
            source: tree.root,
            nodes: Nodes::all(tree.storage, &tree.lowered.top),
        }
    }

    /// The same node in a method of its own.
    #[must_use]
    pub fn in_own_method(&self) -> Self {
        Self { nodes: self.nodes.as_parameter(), ..*self }
    }

    /// The same node, reached through other storage that has its own in it.
    #[must_use]
    pub fn within(&self, outer: &Nodes<'a>) -> Self {
        Self { nodes: outer.of(std::slice::from_ref(self.plan)), ..*self }
    }

    pub fn children(&self) -> Vec<Self> {
        let children = self.plan.children.iter().zip(&self.source.children);
        let child =
            |(plan, source)| Self { tree: self.tree, plan, source, nodes: Nodes::default() };
        children.map(child).map(|child| child.within(&self.nodes)).collect()
    }

    pub fn kind(&self) -> Kind {
        self.plan.kind
    }

    pub fn arguments(&self) -> &'a Arguments {
        &self.source.arguments
    }

    pub fn code(&self) -> Option<&'a NodeCode> {
        self.tree.adapted.nodes.get(self.plan.row)
    }

    /// The name of one of its methods, such as `stop_sequence_3`.
    pub fn name(&self, prefix: &str) -> Ident {
        format_ident!("{prefix}{}_{}", snake_case(self.kind()), self.plan.row)
    }

    /// Its index, for events.
    pub fn id(&self) -> TokenStream {
        self.tree.indices.of(self.plan.row)
    }

    pub fn site(&self) -> TokenStream {
        self.tree.indices.site(self.plan)
    }

    /// Its own marks, from the first at which it runs.
    pub fn rest(&self, index: usize) -> Literal {
        number(self.plan.rests.start + index)
    }

    pub fn can_run(&self) -> bool {
        !self.plan.running().is_empty()
    }

    /// bt-core's `Stopped`.
    pub fn when_stopped(&self) -> TokenStream {
        if self.plan.keeps_its_place() {
            quote!(__bt::KeepsItsPlace)
        } else {
            quote!(__bt::StartsAgain)
        }
    }

    /// The place of one of its slots.
    pub fn slot(&self, role: Role) -> Option<TokenStream> {
        self.plan.slot(role).map(field).map(|field| quote!(frame.#field))
    }

    /// A constant that says whether it or anything below it winds down, unless nothing can.
    pub fn winds_down(&self) -> Option<TokenStream> {
        self.tree.winds_down(&self.plan.below)
    }

    pub fn below(&self) -> Below {
        Below::of(&self.plan.children)
    }

    fn callee(&self, key: Key) -> Option<&'a Callee> {
        self.code()?.callee(key)
    }

    /// What it keeps under this key, to call a method on.
    pub fn kept(&self, key: Key) -> Option<TokenStream> {
        Some(match self.callee(key)? {
            Callee::Part(index) => {
                let index = syn::Index::from(*index);
                quote!(self.1().#index)
            }
            _ => self.nodes.item(self.plan.row, key).receiver(),
        })
    }

    /// A call of code that cannot fail, if the node has it.
    pub fn hook(&self, key: Key) -> Option<TokenStream> {
        self.hook_on(key, &quote!(env.context(whole)), None)
    }

    pub fn hook_on(
        &self,
        key: Key,
        context: &TokenStream,
        input: Option<TokenStream>,
    ) -> Option<TokenStream> {
        Some(match self.callee(key)? {
            Callee::Constant(name) => name.clone(),
            Callee::Method(name) => quote!(frame.own.#name(#context, #input)),
            _ => {
                let (hook, input) = (self.kept(key), input.unwrap_or(quote!(())));
                quote!(#hook.call(&mut frame.own, #context, #input))
            }
        })
    }

    /// A call of code that can fail, which gives an `Answer`.
    pub fn attempt(&self, key: Key, input: Option<TokenStream>) -> Option<TokenStream> {
        Some(if let Callee::Function(name) = self.callee(key)? {
            quote!(Self::#name(frame, whole, env, #input))
        } else {
            let (attempt, site, input) = (self.kept(key), self.site(), input.unwrap_or(quote!(())));
            quote!(#attempt.attempt(#site, frame, whole, env, #input))
        })
    }

    /// A statement that reports its `else`.
    pub fn otherwise(&self) -> Option<TokenStream> {
        let key = Key::Argument("else");
        Some(if let Callee::Function(name) = self.callee(key)? {
            quote!(Self::#name(frame, whole, env);)
        } else {
            let (report, site) = (self.kept(key), self.site());
            quote!(#report.report(#site, frame, whole, env);)
        })
    }

    /// The user's value, and its trait.
    pub fn value(&self) -> Option<[TokenStream; 2]> {
        self.value_in(&self.nodes.item(self.plan.row, Key::Value))
    }

    pub fn value_in(&self, place: &Nodes<'_>) -> Option<[TokenStream; 2]> {
        self.callee(Key::Value).filter(|_| self.kind() != Kind::SubTree)?;
        let (role, context) = (format_ident!("{}", self.kind().name()), &self.tree.types.context);
        let mut value = place.borrow();
        if self.tree.types.is_lent {
            value = quote!(&mut __Lent(#value));
        } else if self.tree.is_named {
            let check = format_ident!("__{}", snake_case(self.kind()));
            // With `_` for the type, rustc would not fall back on the stand-in.
            let ty = &self.code()?.items.iter().find(|item| item.key == Key::Value)?.ty;
            value = quote!(__bt::As::<#context, #ty>::#check(#value));
        }
        Some([value, quote!(__bt::#role::<#context>)])
    }

    /// The context, as a clock.
    pub fn clock(&self) -> TokenStream {
        if self.tree.is_named {
            let context = &self.tree.types.context;
            quote!(__bt::As::<(), #context>::__clock(env.context(whole)))
        } else {
            quote!(&*env.context(whole))
        }
    }

    /// Code that only the checker needs.
    pub fn for_checker(&self, code: TokenStream) -> Option<TokenStream> {
        self.tree.is_checkable.then_some(code)
    }

    /// Leaves out a leaf's `code` if the checker replaces it. `asker` is `env` or `pass`.
    pub fn unless_replaced(&self, asker: &TokenStream, code: TokenStream) -> TokenStream {
        if code.is_empty() || !self.tree.is_checkable || !self.plan.children.is_empty() {
            return code;
        }
        let id = self.id();
        quote!(if !#asker.replaces(#id) { #code })
    }
}
