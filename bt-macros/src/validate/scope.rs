//! Names that the tree's own syntax binds, and where the code below may use them.

use bt_syntax::catalog::Takes;
use bt_syntax::parse::Arm;
use bt_syntax::snippet::Snippet;
use bt_syntax::tokens::{is_punct, trees};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::{Validator, closures, quantity};
use crate::model::Local;
use crate::names::{self, Name};

pub struct Binding {
    name: Name,
    binder: Binder,
}

enum Binder {
    Arm,
    /// An arm, while its own guard is checked.
    GuardedArm,
    Let {
        name: Ident,
        is_reference: bool,
    },
}

impl Binding {
    pub fn of_local(Local { name, ty, .. }: &Local) -> Self {
        let is_reference = is_punct(ty.tokens().first(), '&');
        Self { name: Name::of(name), binder: Binder::Let { name: name.clone(), is_reference } }
    }
}

/// When a piece of code runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    /// When the tree is made, so there are no locals yet.
    Making,
    Ticking,
}

impl Validator<'_> {
    /// Checks an arm's guard, and brings what the arm binds into scope for its node.
    pub(super) fn enter_arm(&mut self, arm: &mut Arm) {
        let ([by_pattern, by_guard], outer) = (names::bound_by(arm), self.scope.len());
        if let Some(guard) = &mut arm.guard {
            let own = by_pattern.iter().cloned();
            self.scope.extend(own.map(|name| Binding { name, binder: Binder::GuardedArm }));
            if !self.sees_its_names(&guard.to_token_stream(), Moment::Ticking) {
                *guard = Snippet::new(&trees(quote_spanned!(guard.span()=> true)));
            }
            self.scope.truncate(outer);
        }
        let bound = by_pattern.into_iter().chain(by_guard);
        self.scope.extend(bound.map(|name| Binding { name, binder: Binder::Arm }));
    }

    /// Refuses an argument that uses a name out of its reach. It would read an outer one instead.
    pub(super) fn argument_sees_its_names(&mut self, takes: Takes, code: &Snippet) -> bool {
        match (takes, quantity::time_range(code)) {
            _ if self.scope.is_empty() => true,
            (Takes::Flag, _) => true,
            (Takes::Count, _) if code.is_word("forever") => true,
            (Takes::Error, _) => self.sees_its_names(&code.to_token_stream(), Moment::Ticking),
            (Takes::Pause, Some((first, last))) => {
                self.value_sees_its_names(&first) && self.value_sees_its_names(&last)
            }
            _ => self.value_sees_its_names(code),
        }
    }

    fn value_sees_its_names(&mut self, code: &Snippet) -> bool {
        let Some(closure) = code.closure_parts() else {
            return self.sees_its_names(&code.to_token_stream(), Moment::Making);
        };
        let statements = closure.statements;
        self.sees_its_names(&quote!({ #(#statements)* }), Moment::Making)
            && self.sees_its_names(&code.to_token_stream(), Moment::Ticking)
    }

    fn sees_its_names(&mut self, code: &TokenStream, moment: Moment) -> bool {
        let refusal = self.uses(code).into_iter().find_map(|(Name { text: name, span }, binder)| {
            let message = match binder {
                Binder::Arm => format!(
                    "`{name}` is bound by a `Switch` arm, and bindings reach only the guard; read the value from the context here, or rename the binding if you mean another `{name}`"
                ),
                Binder::Let { .. } if moment == Moment::Making => format!(
                    "`{name}` is the local of a `Let`, and has no value until that starts; write a closure, as in `|c| …`, and use `{name}` inside it"
                ),
                Binder::Let { .. } | Binder::GuardedArm => return None,
            };
            Some(syn::Error::new(span, message))
        });
        refusal.map(|error| self.errors.push(error)).is_none()
    }

    /// Refuses the closure of an `Async` if its future is sure to borrow a local.
    pub(super) fn lends_no_local(&mut self, make: &Snippet) -> Option<()> {
        let held = self.uses(&make.to_token_stream()).into_iter().find_map(|(_, binder)| {
            let Binder::Let { name, is_reference } = binder else { return None };
            Some((closures::local_in_future(make, name, *is_reference)?, name.to_string()))
        });
        let Some((place, name)) = held else { return Some(()) };
        self.errors.at(place, format!(
            "a future outlives the tick, so it cannot borrow `{name}`; take what it needs first, as in `|c| {{ let x = *{name}; async move {{ … }} }}`, and write back in `on_done = |c, output| …`"
        ));
        None
    }

    /// Each use of a name in scope, with the innermost binder of that name.
    fn uses(&self, code: &TokenStream) -> Vec<(Name, &Binder)> {
        let names: Vec<_> = self.scope.iter().map(|binding| binding.name.clone()).collect();
        let each = names::free_uses(code, &names).into_iter().filter_map(|found| {
            let binding = self.scope.iter().rfind(|binding| binding.name.is(&found))?;
            Some((found, &binding.binder))
        });
        each.collect()
    }
}
