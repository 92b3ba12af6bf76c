//! What a tree keeps between runs, as nested structs that mirror it.
//!
//! Each function gets only its own branch. So a subtree can be in the middle of its tick while its
//! rivals are halted, and an anonymous tree's functions are generic over few types each.

use std::ops::Range;

use bt_syntax::catalog::Flow;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::adapt::{Adapted, Item, Key};
use crate::lower::Plan;

/// The fields of bt-core's `Branch`.
const FIELDS: [&str; 4] = ["a", "b", "c", "d"];

/// A chain of nodes with one thing in it is stored as that thing, so it may have several labels.
#[derive(Clone, PartialEq, Eq)]
pub enum Label {
    /// Some siblings, with all below them.
    Rows(Range<usize>),
    Item(usize, Key),
}

pub struct Storage<'a> {
    labels: Vec<Label>,
    item: Option<&'a Item>,
    members: Vec<Storage<'a>>,
    /// It has an anonymous tree's subtree in it, which may hold futures.
    is_pinned: bool,
}

/// Where a `halt_first` node's children are split, so that the earlier can halt the later.
pub fn halves<T>(children: &[T]) -> (&[T], &[T]) {
    let earlier = if children.len() <= 4 { 1 } else { children.len() / 2 };
    children.split_at(earlier.min(children.len()))
}

/// Those of some siblings, with all below them.
pub fn rows_of(siblings: &[Plan]) -> Range<usize> {
    let ends = siblings.first().zip(siblings.last());
    ends.map(|(first, last)| first.row..last.end_row).unwrap_or_default()
}

fn rows(siblings: &[Plan]) -> Label {
    Label::Rows(rows_of(siblings))
}

impl<'a> Storage<'a> {
    pub fn of(plan: &Plan, adapted: &'a Adapted) -> Option<Self> {
        let items = adapted.nodes.get(plan.row).into_iter().flat_map(|code| &code.items);
        let items = items.map(|item| Self {
            labels: vec![Label::Item(plan.row, item.key)],
            item: Some(item),
            members: Vec::new(),
            is_pinned: item.is_pinned,
        });
        let children = if plan.kind.row().flow == Flow::Rechecked {
            Vec::from_iter(Self::in_halves(&plan.children, adapted))
        } else {
            let children =
                plan.children.iter().filter_map(|child| Self::of(child, adapted)).collect();
            if plan.is_users_own() {
                Vec::from_iter(Self::join(children, rows(&plan.children)))
            } else {
                children
            }
        };
        Self::join(items.chain(children).collect(), rows(std::slice::from_ref(plan)))
    }

    fn in_halves(children: &[Plan], adapted: &'a Adapted) -> Option<Self> {
        if let [only] = children {
            return Self::of(only, adapted);
        }
        let halves = <[_; 2]>::from(halves(children)).map(|half| Self::in_halves(half, adapted));
        Self::join(halves.into_iter().flatten().collect(), rows(children))
    }

    fn join(mut members: Vec<Self>, label: Label) -> Option<Self> {
        while members.len() > 1 {
            let mut rest = std::mem::take(&mut members).into_iter().peekable();
            while rest.peek().is_some() {
                let mut group: Vec<_> = rest.by_ref().take(FIELDS.len()).collect();
                if group.len() > 1 {
                    let is_pinned = group.iter().any(|member| member.is_pinned);
                    group =
                        vec![Self { labels: Vec::new(), item: None, members: group, is_pinned }];
                }
                members.extend(group);
            }
        }
        let mut joined = members.pop()?;
        joined.labels.push(label);
        Some(joined)
    }

    /// `is_pinned` says whether it is reached through a `Pin`.
    pub fn ty(&self, runtime: &Ident, is_pinned: bool) -> TokenStream {
        let members = self.members.iter().map(|member| member.ty(runtime, self.is_pinned));
        let ty = self
            .item
            .map_or_else(|| quote!(#runtime::Branch<#(#members),*>), |item| item.ty.clone());
        if is_pinned && !self.is_pinned { quote!(#runtime::Loose<#ty>) } else { ty }
    }

    pub fn value(&self, is_pinned: bool) -> TokenStream {
        self.value_from(is_pinned, &|_, item| item.value.clone())
    }

    /// `make` gives an item, from that and its row.
    pub fn value_from(
        &self,
        is_pinned: bool,
        make: &dyn Fn(usize, &Item) -> TokenStream,
    ) -> TokenStream {
        let members = self.members.iter().map(|member| member.value_from(self.is_pinned, make));
        let row = match self.labels.first() {
            Some(&Label::Item(row, _)) => row,
            _ => 0,
        };
        let members = members.chain(std::iter::repeat(quote!(()))).take(FIELDS.len());
        let value = self
            .item
            .map_or_else(|| quote!(__bt::Branch::new(#(#members),*)), |item| make(row, item));
        if is_pinned && !self.is_pinned { quote!(__bt::Loose(#value)) } else { value }
    }

    fn items(&self) -> Vec<&'a Item> {
        self.item.into_iter().chain(self.members.iter().flat_map(Self::items)).collect()
    }

    /// The members to go through to reach a label, innermost first.
    fn path(&self, label: &Label) -> Option<Vec<usize>> {
        if self.labels.contains(label) {
            return Some(Vec::new());
        }
        self.members.iter().enumerate().find_map(|(index, member)| {
            let mut path = member.path(label)?;
            path.push(index);
            Some(path)
        })
    }
}

#[derive(Clone)]
enum Place {
    /// A variable with a `&mut`.
    Reference(TokenStream),
    Field(TokenStream),
    /// An expression that gives a new `Pin<&mut _>` each time.
    Pinned(TokenStream),
}

/// A branch's storage, if it has any, as the current function reaches it. And the branch's rows.
#[derive(Clone, Default)]
pub struct Nodes<'a>(Option<(Place, &'a Storage<'a>)>, Range<usize>);

impl<'a> Nodes<'a> {
    /// That of a function which has all of a tree's as its parameter `nodes`.
    pub fn all(storage: Option<&'a Storage<'a>>, top: &Plan) -> Self {
        Self::parameter(storage, 0..top.end_row)
    }

    fn parameter(storage: Option<&'a Storage<'a>>, rows: Range<usize>) -> Self {
        let place = storage.map(|storage| {
            let pinned = Place::Pinned(quote!(nodes.as_mut()));
            (if storage.is_pinned { pinned } else { Place::Reference(quote!(nodes)) }, storage)
        });
        Self(place, rows)
    }

    #[must_use]
    pub fn as_parameter(&self) -> Self {
        Self::parameter(self.0.as_ref().map(|&(_, storage)| storage), self.rows())
    }

    pub fn rows(&self) -> Range<usize> {
        self.1.clone()
    }

    pub fn of(&self, siblings: &[Plan]) -> Self {
        Self(self.find(&rows(siblings)), rows_of(siblings))
    }

    pub fn item(&self, row: usize, key: Key) -> Self {
        Self(self.find(&Label::Item(row, key)), row..row + 1)
    }

    fn find(&self, label: &Label) -> Option<(Place, &'a Storage<'a>)> {
        let whole = self.0.clone()?;
        whole.1.path(label)?.into_iter().rev().try_fold(whole, |(place, storage), index| {
            let (member, field) =
                (storage.members.get(index)?, format_ident!("{}", FIELDS.get(index)?));
            let place = match place {
                Place::Reference(outer) | Place::Field(outer) => {
                    Place::Field(quote!(#outer.#field))
                }
                Place::Pinned(outer) => {
                    let index = syn::Index::from(index);
                    Self::behind_pin(quote!(#outer.split().#index), member)
                }
            };
            Some((place, member))
        })
    }

    fn behind_pin(pin: TokenStream, storage: &Storage<'_>) -> Place {
        if storage.is_pinned { Place::Pinned(pin) } else { Place::Field(quote!(#pin.get_mut().0)) }
    }

    /// A statement that borrows it once, and the storage as it is then. Two members of a place
    /// that is reached through a pin could not be borrowed at once.
    pub fn opened(&self) -> (TokenStream, Self) {
        match &self.0 {
            Some((Place::Field(place), storage)) if storage.members.len() > 1 => {
                let open = Self(Some((Place::Reference(quote!(both)), *storage)), self.rows());
                (quote!(let both = &mut #place;), open)
            }
            _ => (TokenStream::new(), self.clone()),
        }
    }

    /// A statement after which its two members can be used at once, and the storage as it is then.
    pub fn split(&self, first: &Self, second: &Self) -> (TokenStream, [Self; 2]) {
        let (Some((Place::Pinned(pin), _)), Some((_, one)), Some((_, other))) =
            (&self.0, &first.0, &second.0)
        else {
            return (TokenStream::new(), [first.clone(), second.clone()]);
        };
        let halves = [(quote!(before), *one, first), (quote!(later), *other, second)].map(
            |(name, storage, half)| {
                Self(
                    Some((Self::behind_pin(quote!(#name.as_mut()), storage), storage)),
                    half.rows(),
                )
            },
        );
        (quote!(let (mut before, mut later, ..) = #pin.split();), halves)
    }

    /// An expression that borrows it. It is `()` if there is nothing.
    pub fn borrow(&self) -> TokenStream {
        match &self.0 {
            Some((Place::Reference(name), _)) => quote!(&mut *#name),
            Some((Place::Field(place), _)) => quote!(&mut #place),
            Some((Place::Pinned(pin), _)) => pin.clone(),
            None => quote!(()),
        }
    }

    /// One that a method can be called on.
    pub fn receiver(&self) -> TokenStream {
        let place = self.0.as_ref().map(|(place, _)| place);
        let place = place
            .map(|(Place::Reference(place) | Place::Field(place) | Place::Pinned(place))| place);
        place.cloned().unwrap_or_default()
    }

    pub fn pinned(&self) -> TokenStream {
        let borrow = self.borrow();
        if self.is_pinned() { borrow } else { quote!(__bt::Pin::new(#borrow)) }
    }

    pub fn is_pinned(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, storage)| storage.is_pinned)
    }

    /// With its comma, unless there is nothing.
    pub fn argument(&self) -> Option<TokenStream> {
        let borrow = self.borrow();
        self.0.as_ref().map(|(place, _)| {
            if let Place::Reference(name) = place { quote!(#name,) } else { quote!(#borrow,) }
        })
    }

    /// A statement that makes it the variable `nodes`, unless it is that.
    pub fn binding(&self) -> Option<TokenStream> {
        let (borrow, own) = (self.borrow(), self.as_parameter().borrow());
        let mutable = self.is_pinned().then(|| quote!(mut));
        (borrow.to_string() != own.to_string()).then(|| quote!(let #mutable nodes = #borrow;))
    }

    /// The type of its [`borrow`](Self::borrow).
    pub fn ty(&self) -> TokenStream {
        let Some((_, storage)) = &self.0 else { return quote!(()) };
        let ty = storage.ty(&format_ident!("__bt"), false);
        if storage.is_pinned { quote!(__bt::Pin<&mut #ty>) } else { quote!(&mut #ty) }
    }

    /// The parameter `nodes`, unless there is nothing.
    pub fn declaration(&self) -> Option<TokenStream> {
        let (mutable, ty) = (self.is_pinned().then(|| quote!(mut)), self.ty());
        self.0.as_ref().map(|_| quote!(#mutable nodes: #ty,))
    }

    /// The type parameters that are in it, and their bounds.
    pub fn generics(&self, setting: &TokenStream) -> (Vec<&'a Ident>, Vec<TokenStream>) {
        let items = self.0.iter().flat_map(|(_, storage)| storage.items());
        let generics = items.filter_map(|item| item.generic.as_ref());
        generics.map(|(generic, bound)| (generic, bound.on(generic, setting))).unzip()
    }
}
