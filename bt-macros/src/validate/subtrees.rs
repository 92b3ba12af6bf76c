//! The first argument of a `SubTree`: a tree, or a closure that makes one at each start.

use bt_syntax::snippet::{Path, Snippet, is_capitalised};
use bt_syntax::tokens::{generated_at, stream};
use proc_macro2::TokenTree;
use quote::{ToTokens, quote_spanned};

use super::Validator;
use super::operand::written_type;
use crate::model::Maker;

/// A closure's return type, if it is written, and the expression that gives its value.
pub fn made_by(closure: &Snippet) -> Option<(Option<Snippet>, Snippet)> {
    closure.closure_parts().map(|parts| (parts.output, parts.body.tail()))
}

impl Validator<'_> {
    pub(super) fn maker(&mut self, ty: Option<&Snippet>, code: &Snippet) -> Option<Maker> {
        let make = self.function("SubTree", code)?;
        let (output, value) = made_by(&make).unwrap_or((None, Snippet::new(&[])));
        let ty = ty.or(output.as_ref());
        self.subtree(ty, &value)?;
        // A name on its own is a constant, since a tree is never a unit struct.
        let path = value.path().filter(|path| !path.rest.is_empty());
        // A block could return early, with any tree.
        let is_all = make.closure_parts().is_some_and(|parts| parts.body.path().is_some());
        let is_new = self.named.is_some()
            && ty.is_none()
            && is_all
            && path.as_ref().is_some_and(|path| self.is_new(path));
        let ty = match (ty, self.parameter(&value), path.as_ref().and_then(written_type)) {
            (Some(ty), ..) => ty.to_token_stream(),
            _ if self.named.is_none() => quote_spanned!(generated_at(code.span())=> _),
            (_, Some(parameter), _) => parameter.ty.to_token_stream(),
            (.., Some(written)) => stream(written),
            _ => {
                let message = "a named tree must know the type that this makes; end the closure with `Type::new(…)`, or write `SubTree::<Type>(…)`";
                self.errors.on(code, message);
                return None;
            }
        };
        Some(Maker { make, ty, is_new })
    }

    /// Refuses a tree's bare name, and a tree inside itself.
    pub(super) fn subtree(&mut self, ty: Option<&Snippet>, code: &Snippet) -> Option<()> {
        let path = code.path().filter(|_| self.parameter(code).is_none());
        let written = ty.map(Snippet::tokens).or_else(|| written_type(path.as_ref()?));
        let is_own = self.named.zip(written).is_some_and(|(tree, written)| {
            let written = Snippet::new(written);
            matches!(written.tokens().first(), Some(TokenTree::Ident(name)) if *name == tree.name)
                && written.bare_path().is_some_and(|path| *path.last == tree.name)
        });
        let is_type = |path: &Path<'_>| {
            path.rest.is_empty()
                && path.owner.is_none()
                && path.last.to_string().contains(char::is_lowercase)
                && is_capitalised(path.last)
        };
        let message = if is_own {
            "a tree cannot hold itself, as it has a fixed size; loop with `Repeat` or `Retry`"
                .to_owned()
        } else if path.as_ref().is_some_and(is_type) {
            format!("`SubTree` takes a tree, not its type; write `{}::new(…)`", code.text())
        } else {
            return Some(());
        };
        self.errors.on(code, message);
        None
    }
}
