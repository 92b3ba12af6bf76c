//! Which of a named tree's parameters a closure uses. The tree stores only those.

use std::collections::BTreeSet;

use bt_syntax::limits::too_deep_for_syn;
use bt_syntax::parse::Parameter;
use bt_syntax::tokens::{cut, is_assignment, is_pair, is_punct, trees};
use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};

/// Indices into `parameters`. Where the code cannot be parsed, any mention counts as a use.
pub fn used(code: &TokenStream, parameters: &[Parameter]) -> BTreeSet<usize> {
    let mut uses = Uses { parameters, shadowed: Vec::new(), found: BTreeSet::new() };
    if parameters.is_empty() {
        return uses.found;
    }
    uses.scan(code.clone());
    if !uses.found.is_empty() && too_deep_for_syn(&trees(code.clone())).is_none() {
        if let Ok(expression) = syn::parse2(code.clone()) {
            uses.found.clear();
            uses.visit_expr(&expression);
        }
    }
    uses.found
}

struct Uses<'a> {
    parameters: &'a [Parameter],
    /// The bindings in scope.
    shadowed: Vec<Ident>,
    found: BTreeSet<usize>,
}

impl Uses<'_> {
    fn mention(&mut self, name: &str) {
        if self.shadowed.iter().all(|binding| binding.unraw() != name) {
            let parameters = self.parameters.iter().enumerate();
            self.found.extend(
                parameters
                    .filter(|(_, parameter)| parameter.name.unraw() == name)
                    .map(|(index, _)| index),
            );
        }
    }

    /// The best guess for tokens whose grammar is unknown, such as a macro's arguments.
    fn scan(&mut self, code: TokenStream) {
        let tokens = trees(code);
        let mut named_arguments = Vec::new();
        for (index, token) in tokens.iter().enumerate().rev() {
            let before = cut(&tokens, index).0.last();
            let is_followed_by = |mark| is_punct(tokens.get(index + 1), mark);
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                // A field, a module, or a binding with its type.
                TokenTree::Ident(_) if is_followed_by(':') => {}
                TokenTree::Ident(_)
                    if is_punct(before, '.')
                        && !is_pair(&tokens, index.saturating_sub(2), ['.', '.']) => {}
                TokenTree::Ident(name)
                    if is_punct(before, ',') && is_assignment(&tokens, index + 1) =>
                {
                    named_arguments.push(name.to_string());
                }
                TokenTree::Ident(name) => self.mention(&name.unraw().to_string()),
                TokenTree::Literal(literal) => {
                    for name in format_captures(&literal.to_string().replace("{{", "")) {
                        if named_arguments.iter().all(|given| given != name) {
                            self.mention(name);
                        }
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.shadowed.len();
        visit(self);
        self.shadowed.truncate(outer);
    }
}

/// The names in `"{speed}"` and `"{:0width$}"`.
fn format_captures(text: &str) -> impl Iterator<Item = &str> {
    let placeholders = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    let words =
        placeholders.flat_map(|inside| inside.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(|word| word.trim_start_matches('0'))
}

impl Visit<'_> for Uses<'_> {
    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        if let (None, Some(name)) = (&path.qself, path.path.get_ident()) {
            self.mention(&name.unraw().to_string());
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scan(call.tokens.clone());
    }

    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        self.shadowed.push(binding.ident.clone());
        visit::visit_pat_ident(self, binding);
    }

    // A value is evaluated before its pattern binds.
    fn visit_local(&mut self, local: &syn::Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.visit_pat(&local.pat);
    }

    fn visit_expr_let(&mut self, condition: &syn::ExprLet) {
        self.visit_expr(&condition.expr);
        self.visit_pat(&condition.pat);
    }

    fn visit_expr_for_loop(&mut self, each: &syn::ExprForLoop) {
        self.visit_expr(&each.expr);
        self.scoped(|uses| {
            uses.visit_pat(&each.pat);
            uses.visit_block(&each.body);
        });
    }

    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        self.scoped(|uses| {
            uses.visit_expr(&choice.cond);
            uses.visit_block(&choice.then_branch);
        });
        choice.else_branch.iter().for_each(|(_, branch)| self.visit_expr(branch));
    }

    fn visit_expr_while(&mut self, repeat: &syn::ExprWhile) {
        self.scoped(|uses| visit::visit_expr_while(uses, repeat));
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        self.scoped(|uses| visit::visit_expr_closure(uses, closure));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|uses| visit::visit_arm(uses, arm));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.scoped(|uses| visit::visit_block(uses, block));
    }

    /// Of the items, only a local `macro_rules!` can see a parameter.
    fn visit_item(&mut self, item: &syn::Item) {
        if let syn::Item::Macro(definition) = item {
            self.visit_macro(&definition.mac);
        }
    }
}
