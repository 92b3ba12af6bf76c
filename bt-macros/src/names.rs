//! Which names the user's code takes from around it, by Rust's rules of scope.

use std::collections::BTreeSet;

use bt_syntax::boundary::expressions;
use bt_syntax::limits::too_deep_for_syn;
use bt_syntax::parse::{self, Arm, Block};
use bt_syntax::snippet::is_capitalised;
use bt_syntax::tokens::{cut, flatten, is_assignment, is_pair, is_punct, is_word, stream, trees};
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::visit::{self, Visit};

/// A name, without `r#`, where it is written.
#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    pub fn of(name: &Ident) -> Self {
        Self { text: name.unraw().to_string(), span: name.span() }
    }

    /// Whether they are one local: a `macro_rules!` keeps its own apart from its caller's.
    pub fn is(&self, other: &Self) -> bool {
        // Only `Debug` shows a span's hygiene on stable Rust.
        let show = |span: Span| format!("{span:?}");
        self.text == other.text && show(self.span) == show(self.span.resolved_at(other.span))
    }
}

/// The indices of the `names` that the expression uses freely, going by their spelling. Where it
/// cannot be parsed, any mention counts as a use.
pub fn used<'a>(code: &TokenStream, names: impl IntoIterator<Item = &'a Ident>) -> BTreeSet<usize> {
    let names: Vec<_> = names.into_iter().map(Name::of).collect();
    let uses = free_uses(code, &names);
    let is_used = |name: &Name| uses.iter().any(|found| found.text == name.text);
    names.iter().enumerate().filter(|(_, name)| is_used(name)).map(|(index, _)| index).collect()
}

/// Each place where the expression uses freely a name that is spelt as one of `names`.
pub fn free_uses(code: &TokenStream, names: &[Name]) -> Vec<Name> {
    let words = if names.is_empty() { BTreeSet::new() } else { words(code) };
    let mut uses = Uses::default();
    if names.iter().any(|name| words.contains(&name.text)) {
        uses.expression(&trees(code.clone()));
    }
    uses.found.retain(|found| names.iter().any(|name| name.text == found.text));
    uses.found
}

/// What an arm's pattern binds, and then what a `let` in its guard does.
pub fn bound_by(arm: &Arm) -> [Vec<Name>; 2] {
    let mut guard = Uses::default();
    arm.guard.iter().for_each(|code| guard.expression(code.tokens()));
    [bound_by_pattern(&arm.pattern), without_constants(guard.shadowed)]
}

fn bound_by_pattern(pattern: &[TokenTree]) -> Vec<Name> {
    let mut uses = Uses::default();
    let parse = || syn::Pat::parse_multi_with_leading_vert.parse2(stream(pattern));
    match too_deep_for_syn(pattern).is_none().then(parse) {
        Some(Ok(parsed)) => uses.visit_pat(&parsed),
        _ => uses.scan(pattern, false),
    }
    // A macro in a pattern may bind the names that it is given.
    without_constants([uses.shadowed, uses.found].concat())
}

fn without_constants(mut names: Vec<Name>) -> Vec<Name> {
    names.retain(|name| !name.text.trim_start_matches('_').starts_with(char::is_uppercase));
    names
}

/// Every name in the code, with those that a string would capture as a format.
pub fn words(code: &TokenStream) -> BTreeSet<String> {
    let (mut words, mut pending) = (BTreeSet::new(), trees(code.clone()));
    while let Some(token) = pending.pop() {
        match token {
            TokenTree::Group(group) => pending.extend(group.stream()),
            TokenTree::Ident(name) => words.extend([name.unraw().to_string()]),
            token => {
                words.extend(format_captures(&string(&[token])).into_iter().map(str::to_owned));
            }
        }
    }
    words
}

/// The value of `tokens` if they are one string, and else an empty one.
fn string(tokens: &[TokenTree]) -> String {
    let [TokenTree::Literal(literal)] = tokens else { return String::new() };
    if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) {
        text.value()
    } else {
        String::new()
    }
}

/// How a macro reads its arguments, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grammar {
    /// It evaluates none of them.
    Quoted,
    Matches,
    /// Another `bt!`.
    Tree,
    /// Expressions, with a format string at this place.
    FormatAt(usize),
    Expressions,
    /// The `log` and `tracing` macros, which take settings such as `target: "radio"`.
    Logging,
    Unknown,
}

impl Grammar {
    fn of(name: &str) -> Self {
        match name {
            "stringify" | "concat" | "cfg" | "env" | "option_env" | "offset_of" => Self::Quoted,
            "matches" => Self::Matches,
            "bt" => Self::Tree,
            "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" | "panic"
            | "todo" | "unimplemented" | "unreachable" => Self::FormatAt(0),
            "write" | "writeln" | "assert" | "debug_assert" => Self::FormatAt(1),
            "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => Self::FormatAt(2),
            "vec" | "dbg" => Self::Expressions,
            "log" | "event" | "trace" | "debug" | "info" | "warn" | "error" => Self::Logging,
            _ => Self::Unknown,
        }
    }
}

#[derive(Default)]
struct Uses {
    /// The bindings in scope.
    shadowed: Vec<Name>,
    found: Vec<Name>,
}

impl Uses {
    fn mention(&mut self, name: Name) {
        if !self.shadowed.iter().any(|binding| binding.is(&name)) {
            self.found.push(name);
        }
    }

    fn expression(&mut self, tokens: &[TokenTree]) {
        match too_deep_for_syn(tokens).is_none().then(|| syn::parse2(stream(tokens))) {
            Some(Ok(expression)) => self.visit_expr(&expression),
            _ => self.scan(tokens, false),
        }
    }

    fn macro_arguments(&mut self, grammar: Grammar, tokens: &[TokenTree]) {
        let lists = tokens.split(|token| is_punct(Some(token), ';'));
        let arguments: Vec<_> = lists.flat_map(expressions).collect();
        let named: Vec<_> = arguments.iter().filter_map(|argument| name_of(argument)).collect();
        for (index, &argument) in arguments.iter().enumerate() {
            let is_format = match grammar {
                Grammar::FormatAt(place) => index == place,
                other => other != Grammar::Expressions,
            };
            if is_format {
                self.format_string(&flatten(argument.iter().cloned()), &named);
            }
            let is_setting = grammar == Grammar::Logging
                && ["target", "logger", "parent"].iter().any(|key| is_word(argument.first(), key))
                && is_punct(argument.get(1), ':')
                && !argument.get(2).is_some_and(|next| matches!(next, TokenTree::Punct(_)));
            let has_name =
                name_of(argument).is_some() && (index > 0 || grammar == Grammar::Logging);
            self.expression(cut(argument, if has_name || is_setting { 2 } else { 0 }).1);
        }
    }

    /// `matches!(value, pattern if guard)` is a `match`.
    fn matches(&mut self, tokens: &[TokenTree]) {
        let value = expressions(tokens).next().unwrap_or_default();
        let arm = cut(tokens, value.len() + 1).1;
        let arm = cut(arm, arm.len() - usize::from(is_punct(arm.last(), ','))).0;
        self.expression(&trees(quote!(match (#(#value)*) { #(#arm)* => {} })));
    }

    fn nodes(&mut self, block: &Block) {
        for node in &block.nodes {
            self.scoped(|uses| {
                if let Some(arm) = &node.arm {
                    uses.shadowed.extend(bound_by_pattern(&arm.pattern));
                    arm.guard.iter().for_each(|guard| uses.expression(guard.tokens()));
                }
                node.arguments.iter().for_each(|argument| uses.expression(argument.value.tokens()));
                let locals = node.arguments.iter().filter(|argument| argument.ty.is_some());
                uses.shadowed.extend(locals.filter_map(|local| local.name.as_ref().map(Name::of)));
                node.children.iter().for_each(|children| uses.nodes(children));
            });
        }
    }

    /// If `tokens` are one string, mentions what it captures, apart from the `named` arguments.
    fn format_string(&mut self, tokens: &[TokenTree], named: &[String]) {
        let span = tokens.first().map_or_else(Span::call_site, TokenTree::span);
        for name in format_captures(&string(tokens)) {
            if named.iter().all(|given| given != name) {
                self.mention(Name { text: name.to_owned(), span });
            }
        }
    }

    /// For tokens that are not Rust. A name counts unless it is plainly something else.
    fn scan(&mut self, tokens: &[TokenTree], are_fields: bool) {
        let named: Vec<_> = expressions(tokens).skip(1).filter_map(name_of).collect();
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (cut(tokens, index).0, cut(tokens, index + 1).1);
            match token {
                TokenTree::Group(group) => {
                    let follows_type = matches!(before.last(), Some(TokenTree::Ident(name)) if is_capitalised(name));
                    let are_fields = follows_type && group.delimiter() == Delimiter::Brace;
                    self.scan(&trees(group.stream()), are_fields);
                }
                TokenTree::Ident(name) if may_be_variable(before, after, are_fields) => {
                    self.mention(Name::of(name));
                }
                token => self.format_string(std::slice::from_ref(token), &named),
            }
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.shadowed.len();
        visit(self);
        self.shadowed.truncate(outer);
    }
}

/// The name in `name = value`.
fn name_of(argument: &[TokenTree]) -> Option<String> {
    match argument.first() {
        Some(TokenTree::Ident(name)) if is_assignment(argument, 1) => {
            Some(name.unraw().to_string())
        }
        _ => None,
    }
}

/// Whether a name between these tokens could be read as a variable.
fn may_be_variable(before: &[TokenTree], after: &[TokenTree], are_fields: bool) -> bool {
    let follows = |pair| before.len().checked_sub(2).is_some_and(|at| is_pair(before, at, pair));
    let is_member = is_punct(before.last(), '.') && !follows(['.', '.']);
    let is_in_path = follows([':', ':']) || is_pair(after, 0, [':', ':']);
    let has_colon = is_punct(after.first(), ':');
    // `let name: T = value`, `name:? = value` and `, name = value` give it a value of its own.
    let item = after.split(|token| is_punct(Some(token), ',') || is_punct(Some(token), ';')).next();
    let is_given = if has_colon {
        item.is_some_and(|item| (0..item.len()).any(|at| is_assignment(item, at)))
    } else {
        is_punct(before.last(), ',') && is_assignment(after, 0)
    };
    let is_lifetime = is_punct(before.last(), '\'');
    !(is_member || is_in_path || is_lifetime || is_given || has_colon && are_fields)
}

/// The names in `"{speed}"` and `"{:0width$.digits$}"`.
fn format_captures(mut text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some((_, rest)) = text.split_once('{') {
        if let Some(rest) = rest.strip_prefix('{') {
            text = rest;
            continue;
        }
        let (inside, rest) = rest.split_once('}').unwrap_or_default();
        let (argument, specification) = inside.split_once(':').unwrap_or((inside, ""));
        names.push(argument.trim());
        for before_dollar in specification.rsplit('$').skip(1) {
            let word = before_dollar.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next();
            names.extend(word.map(|word| word.trim_start_matches('0')));
        }
        text = rest;
    }
    names
}

impl Visit<'_> for Uses {
    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        if let (None, Some(name)) = (&path.qself, path.path.get_ident()) {
            self.mention(Name::of(name));
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let tokens = trees(call.tokens.clone());
        let name = call.path.segments.last().map(|last| last.ident.to_string());
        match Grammar::of(&name.unwrap_or_default()) {
            Grammar::Quoted => {}
            Grammar::Matches => self.matches(&tokens),
            Grammar::Tree => match parse::source(&tokens) {
                Ok((_, body)) => self.nodes(&body),
                Err(_) => self.scan(&tokens, false),
            },
            grammar => self.macro_arguments(grammar, &tokens),
        }
    }

    /// Syntax that syn only skips.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.scan(&trees(tokens.clone()), false);
    }

    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        self.shadowed.push(Name::of(&binding.ident));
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
        self.scoped(|uses| {
            // An item is in scope in all of its block.
            for statement in &block.stmts {
                match statement {
                    syn::Stmt::Item(syn::Item::Fn(item)) => {
                        uses.shadowed.push(Name::of(&item.sig.ident));
                    }
                    syn::Stmt::Item(syn::Item::Use(item)) => uses.visit_use_tree(&item.tree),
                    _ => {}
                }
            }
            visit::visit_block(uses, block);
        });
    }

    fn visit_use_name(&mut self, import: &syn::UseName) {
        self.shadowed.push(Name::of(&import.ident));
    }

    fn visit_use_rename(&mut self, import: &syn::UseRename) {
        self.shadowed.push(Name::of(&import.rename));
    }

    /// Of the items, only a local `macro_rules!` can see a local.
    fn visit_item(&mut self, item: &syn::Item) {
        if let syn::Item::Macro(definition) = item {
            self.visit_macro(&definition.mac);
        }
    }
}
