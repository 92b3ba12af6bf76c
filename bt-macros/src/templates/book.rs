//! The book of a `Suspend`, which every walk lends to its work.

use proc_macro2::TokenStream;
use quote::quote;

use crate::adapt::Key;
use crate::emit::Node;

/// Gives `statements` the node's book, if it has one and they are for its work. The book is copied,
/// so that the work can have the storage beside it.
pub fn in_book(node: &Node<'_>, child: &Node<'_>, statements: &TokenStream) -> TokenStream {
    if !node.plan.has_book() || child.plan.row != node.plan.row + 1 || statements.is_empty() {
        return statements.clone();
    }
    let (room, first) = (node.nodes.item(node.plan.row, Key::Book).borrow(), child.id());
    quote!({
        let mut book = *#room;
        { let env = &mut __bt::booked(env, &mut book, #first); #statements }
        *#room = book;
    })
}
