//! The frame: the struct of a tree's lanes, counts and timers.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::lower::{Lowered, Slot, Width};
use crate::tokens::number;

pub fn field(slot: Slot) -> Ident {
    let word = match slot.width() {
        Width::U8 => "byte",
        Width::U16 => "half",
        Width::U32 => "word",
        Width::Wide => "count",
        Width::U64 => "long",
        Width::WindDown => "wind_down",
        Width::Result => "result",
        Width::Held | Width::HeldWait => "held",
    };
    match slot {
        Slot::Root(_) => format_ident!("at"),
        Slot::Shared(_, index) => format_ident!("{word}_{index}"),
        Slot::Kept(_, row) => format_ident!("{word}_of_{row}"),
    }
}

fn ty(width: Width) -> TokenStream {
    match width {
        Width::U8 | Width::Result => quote!(u8),
        Width::U16 => quote!(u16),
        Width::U32 => quote!(u32),
        Width::Wide => quote!(Wide),
        Width::U64 => quote!(u64),
        Width::WindDown => quote!(WindDown),
        Width::Held => quote!(Held<false>),
        Width::HeldWait => quote!(Held<true>),
    }
}

/// Its value in a new tree.
pub fn at_first(slot: Slot) -> TokenStream {
    match (slot, slot.width()) {
        // That is `IDLE`.
        (Slot::Root(_), _) | (_, Width::Result) => quote!(2),
        (_, Width::WindDown) => quote!(__bt::WindDown::IDLE),
        (_, Width::Held | Width::HeldWait) => quote!(__bt::Held::NEW),
        _ => quote!(0),
    }
}

pub struct Frame<'a> {
    pub name: &'a Ident,
    pub lowered: &'a Lowered,
    /// An anonymous tree's frame has its handlers.
    pub has_handlers: bool,
}

impl Frame<'_> {
    fn generics(&self) -> TokenStream {
        if self.has_handlers { quote!(<__O, __H>) } else { quote!(<__O>) }
    }

    /// `parks` is a constant that says whether anything in the tree winds down, if there is one.
    pub fn definition(&self, runtime: &Ident, parks: Option<TokenStream>) -> TokenStream {
        let Self { name, lowered, has_handlers } = self;
        // The optimiser spends no register on the address of the first. The root's mark needs none.
        let (roots, others): (Vec<_>, Vec<_>) =
            lowered.slots.iter().partition(|slot| matches!(slot, Slot::Root(_)));
        let fields = others.into_iter().chain(roots).map(|slot| {
            let (field, ty) = (field(slot), ty(slot.width()));
            quote!(#field: #runtime::#ty,)
        });
        let parked = (lowered.parked.0 > 0).then(|| {
            let (places, ty) = (number(lowered.parked.0), ty(lowered.parked.1));
            let places =
                parks.map_or(quote!(#places), |parks| quote!({ if #parks { #places } else { 0 } }));
            quote!(parked: #runtime::Parked<#runtime::#ty, #places>,)
        });
        let (generics, handlers) = (self.generics(), has_handlers.then(|| quote!(handlers: __H,)));
        quote!(struct #name #generics { #(#fields)* #parked own: __O, #handlers })
    }

    pub fn implementation(&self) -> TokenStream {
        let (name, generics) = (self.name, self.generics());
        quote! {
            impl #generics __bt::Frame for #name #generics {
                type Own = __O;

                #[inline]
                fn own(&mut self) -> &mut __O {
                    &mut self.own
                }

                #[inline]
                fn mark(&self) -> __bt::Mark {
                    __bt::Stored::mark(self.at)
                }

                #[inline]
                fn set_mark(&mut self, mark: __bt::Mark) {
                    self.at.keep(mark);
                }
            }
        }
    }

    /// `rest` has the fields that are not slots.
    pub fn value(&self, rest: &TokenStream) -> TokenStream {
        let (name, slots) = (self.name, &self.lowered.slots);
        let (fields, values): (Vec<_>, Vec<_>) =
            slots.iter().map(|&slot| (field(slot), at_first(slot))).unzip();
        let parked = (self.lowered.parked.0 > 0).then(|| quote!(parked: __bt::Parked::NONE,));
        quote!(#name { #(#fields: #values,)* #parked #rest })
    }
}
