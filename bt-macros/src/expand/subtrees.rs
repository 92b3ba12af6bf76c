//! A `SubTree`, and the closure that gives it its context.

use bt_syntax::snippet::{Closure, Snippet};
use quote::{quote, quote_spanned};

use super::{Assembler, Piece};
use crate::model::{Arguments, Value};

impl Assembler<'_, '_> {
    /// The whole node, which has no separate rule.
    pub(super) fn subtree(&mut self, tree: &Value, arguments: &Arguments, marks: &Piece) -> Piece {
        if let Some(view) = arguments.code("view") {
            return self.on_a_view(tree, view, marks);
        }
        if let Some(lens) = arguments.code("context") {
            return self.on_a_part(tree, lens, marks);
        }
        // A named tree is never pinned, so what it embeds must not need that.
        let tree = self.checked(if self.host.is_some() { "tree" } else { "node" }, tree, None);
        self.embedding(marks, &tree, &self.unit("Whole"))
    }

    fn on_a_part(&mut self, tree: &Value, lens: &Snippet, marks: &Piece) -> Piece {
        let ((span, runtime), tree) = (self.at(tree.span), self.for_another_context(tree));
        let Some(host) = &mut self.host else {
            let (marks, tree) = (&marks.value, tree.value);
            return Piece::inferred(
                quote_spanned!(span=> #runtime::lens(__for, #marks, #lens, #tree)),
            );
        };
        let lens = host.lens(&tree.ty, &quote_spanned!(span=> __user.apply(#lens)));
        self.embedding(marks, &tree, &self.tuple("PartOf", &[], &[lens]))
    }

    fn on_a_view(&mut self, tree: &Value, view: &Snippet, marks: &Piece) -> Piece {
        let ((span, runtime), tree) = (self.at(tree.span), self.for_another_context(tree));
        let send = |view| quote_spanned!(span=> __errand.run(__tree, #runtime::make_view(__context, #view).as_mut()));
        if let Some(host) = &mut self.host {
            let view = host.view(&tree.ty, &send(quote!(#view)));
            return self.embedding(marks, &tree, &self.tuple("ViewOf", &[], &[view]));
        }
        // The user's closure gets its signature only inside ours, so that takes over its `move`.
        let (stored, is_move, view) = match (view.without_move(), view.closure()) {
            (Some(closure), _) => (None, true, quote!(#closure)),
            (None, Some(Closure::Plain)) => (None, false, quote!(#view)),
            (None, _) => {
                let stored = quote_spanned!(span=> let mut __view = #view;);
                (Some(stored), true, quote_spanned!(span=> &mut __view))
            }
        };
        let (capture, body) = (is_move.then(|| quote!(move)), send(view));
        let (marks, tree) = (&marks.value, tree.value);
        Piece::inferred(quote_spanned!(span=> {
            #stored
            #runtime::view(__for, #marks, #tree, #[inline(always)] #capture |__context, __tree, __errand| #body)
        }))
    }

    /// A tree whose context is checked where its closure is called.
    fn for_another_context(&mut self, tree: &Value) -> Piece {
        self.checked(if self.host.is_some() { "movable" } else { "any" }, tree, None)
    }

    fn embedding(&self, marks: &Piece, tree: &Piece, way: &Piece) -> Piece {
        let runtime = &self.runtime;
        let [marks_type, tree_type, way_type] = [marks, tree, way].map(|piece| &piece.ty);
        let [marks, tree, way] = [marks, tree, way].map(|piece| &piece.value);
        Piece {
            ty: quote!(#runtime::SubTree<#marks_type, #tree_type, #way_type>),
            value: quote!(#runtime::SubTree { marks: #marks, tree: #tree, way: #way }),
        }
    }
}
