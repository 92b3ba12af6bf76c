//! Names that the tree's own syntax binds, and where the code below may use them.

use bt_syntax::parse::Arm;
use bt_syntax::snippet::Snippet;
use bt_syntax::tokens::trees;
use quote::{ToTokens, quote_spanned};

use super::Validator;
use crate::names::{self, Name};

impl Validator<'_> {
    /// Checks an arm's guard, and brings what the arm binds into scope for its node.
    pub(super) fn enter_arm(&mut self, arm: &mut Arm) {
        let [by_pattern, by_guard] = names::bound_by(arm);
        if let Some(guard) = &mut arm.guard {
            let outer = self.arm_bindings.clone();
            self.arm_bindings.retain(|outer| !by_pattern.iter().any(|own| own.is(outer)));
            if !self.sees_its_names(guard) {
                *guard = Snippet::new(&trees(quote_spanned!(guard.span()=> true)));
            }
            self.arm_bindings = outer;
        }
        self.arm_bindings.extend(by_pattern.into_iter().chain(by_guard));
    }

    /// Refuses code that seems to use an arm's binding. It would read an outer name instead.
    pub(super) fn sees_its_names(&mut self, code: &Snippet) -> bool {
        let uses = names::free_uses(&code.to_token_stream(), &self.arm_bindings);
        let is_bound = |found: &&Name| self.arm_bindings.iter().any(|name| found.is(name));
        let Some(Name { text: name, span }) = uses.iter().find(is_bound) else { return true };
        self.errors.at(*span, format!(
            "`{name}` is bound by a `Switch` arm, and bindings reach only the guard; read the value from the context here, or rename the binding if you mean another `{name}`"
        ));
        false
    }
}
