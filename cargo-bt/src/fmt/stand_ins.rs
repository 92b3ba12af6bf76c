//! The parts of a tree that are nearly Rust. rustfmt gets Rust of the same shape and width in
//! their place, so that it breaks their lines as it would anywhere else.

use std::collections::HashSet;
use std::ops::Range;

use bt_syntax::parse::{Argument, Attribute, WrittenNode};
use bt_syntax::tokens::{angle_end, find_outside_angles, group, is_word, trees};
use proc_macro2::{Delimiter, Ident, TokenTree};
use quote::ToTokens;

use super::layout::Layout;
use super::pieces::{Piece, Position};
use super::source::Invocation;

impl Layout<'_> {
    fn statement(&mut self, level: usize, code: String, line: usize) -> String {
        self.pieces.ask(Piece { position: Position::Statement, level, code }, line)
    }

    pub(super) fn attribute(&mut self, attribute: &Attribute, level: usize) -> String {
        const ITEM: &str = "struct S;";
        let pound = attribute.pound.span();
        let place =
            self.source.range(pound).start..self.source.range(attribute.brackets.span()).end;
        let code = format!("{}\n{ITEM}", self.source.slice(place));
        let formatted = self.statement(level, code, pound.start().line);
        formatted.trim_end_matches(ITEM).trim_end().to_owned()
    }

    /// `pattern if guard =>`
    pub(super) fn arm_head(&mut self, place: Range<usize>, level: usize, line: usize) -> String {
        let code = format!("{} => {{}}", self.source.slice(place).trim_end());
        let mut arm = self.pieces.ask(Piece { position: Position::Arm, level, code }, line);
        arm.truncate(arm.rfind("=>").map_or(arm.len(), |arrow| arrow + 2));
        arm
    }

    /// `::<Type>(arguments)`, which is at `place` and will start in `column`, as a call.
    pub(super) fn call(
        &mut self,
        node: &WrittenNode,
        place: Range<usize>,
        level: usize,
        column: usize,
    ) -> String {
        if place.is_empty() {
            return String::new();
        }
        let disguises = self.disguises(node, &place, level);
        let (mut code, mut position) = (String::new(), place.start);
        for disguise in &disguises {
            code += &(self.source.slice(position..disguise.place.start) + &disguise.code);
            position = disguise.place.end;
        }
        code += &self.source.slice(position..place.end);

        let callee = "X".repeat(column.saturating_sub(level * self.style.tab_spaces).max(1));
        // As wide as ` {` and `,`.
        let end = if node.children.is_some() { "?;" } else { ";" };
        let line = node.name.span().start().line;
        let formatted = self.statement(level, format!("{callee}{}{end}", code.trim_start()), line);
        let mut rest = formatted.trim_start_matches('X').trim_end_matches(['?', ';']);
        let mut call = String::new();
        for disguise in disguises {
            if let Some(found) = disguise.find_in(rest) {
                call.extend([&rest[..found.start], &disguise.text]);
                rest = &rest[found.end..];
            }
        }
        call + rest
    }

    /// For what rustfmt must not see in a node's arguments: keywords as names, a local with its
    /// type, and other trees.
    fn disguises(
        &mut self,
        node: &WrittenNode,
        place: &Range<usize>,
        level: usize,
    ) -> Vec<Disguise> {
        let source = self.source;
        let range = |tree: &Invocation| source.range(tree.brackets.span());
        let before = |place| self.inner.partition_point(|tree| range(tree).start < place);
        let trees = &self.inner[before(place.start)..before(place.end)];
        let mut places: Vec<_> =
            trees.iter().map(|tree| (range(tree), source.slice(range(tree)), true)).collect();
        for Argument { name, ty, .. } in &node.arguments {
            let Some(name) = name else { continue };
            let mut place = source.range(name.span());
            if let Some(ty) = ty.as_ref().filter(|ty| !ty.tokens().is_empty()) {
                place.end = source.range(ty.end()).end;
                let tidy = self
                    .short_type(ty.tokens(), level)
                    .filter(|_| source.comments(place.clone()).is_empty());
                let text =
                    tidy.map_or_else(|| source.slice(place.clone()), |ty| format!("{name}: {ty}"));
                places.retain(|(tree, ..)| !place.contains(&tree.start));
                places.push((place, text, false));
            } else if syn::parse2::<Ident>(name.to_token_stream()).is_err() {
                places.push((place, name.to_string(), false));
            }
        }
        places.sort_by_key(|(place, ..)| place.start);

        let after_each_q = source.text[place.clone()].split('Q').skip(1);
        let taken: HashSet<usize> =
            after_each_q.filter_map(|rest| rest.split_once('_')?.0.parse().ok()).collect();
        let unused = (0..).filter(|number| !taken.contains(number)).map(|it| format!("Q{it}_"));
        let each = places.into_iter().zip(unused).map(|((place, text, is_tree), name)| {
            let width = self.style.width(&text);
            let name = format!("{name:_<0$}", if is_tree { 0 } else { width });
            let code = match (is_tree, text.contains('\n')) {
                (false, _) => name.clone(),
                (true, true) => format!("{{\n{name}\n}}"),
                (true, false) => format!("{{{name:_<0$}}}", width - 2),
            };
            Disguise { place, text, code, name, is_tree }
        });
        each.collect()
    }

    /// The tokens from after the attributes to before the body, and the space before its brace.
    pub(super) fn header(&mut self, tokens: &[TokenTree], is_named: bool, level: usize) -> String {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return String::new();
        };
        let place = self.source.range(first.span()).start..self.source.range(last.span()).end;
        let formatted = match tokens.iter().position(|token| is_word(Some(token), "else")) {
            Some(at) => self.with_error(tokens, at, is_named, &place, level),
            None if is_named => self.as_function(tokens, &place, None, level),
            None => self.as_alias(first, &place, level),
        };
        formatted.unwrap_or_else(|| self.source.slice(place) + " ")
    }

    /// A header with `else` at this index. One long name stands in for `Context else Error`.
    fn with_error(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        is_named: bool,
        place: &Range<usize>,
        level: usize,
    ) -> Option<String> {
        let source = self.source;
        let find = |word| find_outside_angles(tokens, |index| is_word(tokens.get(index), word));
        let (start, end) = (find("for") + 1, find("where"));
        let context = self.short_type(tokens.get(start..at)?, level);
        let error = self.short_type(tokens.get(at + 1..end)?, level);
        let types = format!("{} else {}", context?, error?);
        if !is_named {
            return source.comments(place.clone()).is_empty().then(|| format!("for {types} "));
        }
        let name = "Q".repeat(self.style.width(&types));
        let rest = source.slice(source.range(tokens[end - 1].span()).end..place.end);
        let header = self.as_function(tokens, place, Some(format!("{name} {rest}")), level)?;
        (header.matches(&name).count() == 1).then(|| header.replace(&name, &types))
    }

    /// A type as rustfmt writes it, if that takes one line.
    fn short_type(&mut self, tokens: &[TokenTree], level: usize) -> Option<String> {
        let (first, last) = (tokens.first()?.span(), tokens.last()?.span());
        let ty = self.source.slice(self.source.range(first).start..self.source.range(last).end);
        let alias = self.statement(level, format!("type X = {ty};"), first.start().line);
        let ty = alias.split_once('=')?.1.trim().strip_suffix(';')?;
        (!ty.contains('\n')).then(|| ty.to_owned())
    }

    /// `for Context`, as `type X = Context;`.
    fn as_alias(
        &mut self,
        keyword: &TokenTree,
        place: &Range<usize>,
        level: usize,
    ) -> Option<String> {
        if !self.source.comments(place.clone()).is_empty() {
            return None;
        }
        let context = self.source.slice(self.source.range(keyword.span()).end..place.end);
        let alias =
            self.statement(level, format!("type X = {context};"), keyword.span().start().line);
        Some(format!("for {} ", alias.split_once('=')?.1.trim().strip_suffix(';')?))
    }

    /// `tree Name(parameters) for Context`, as `fn Name___(parameters) -> Context`.
    fn as_function(
        &mut self,
        tokens: &[TokenTree],
        place: &Range<usize>,
        in_place_of_all_after_for: Option<String>,
        level: usize,
    ) -> Option<String> {
        let source = self.source;
        let written = Signature::find(tokens, "tree", |token| source.range(token.span()))?;
        // rustfmt keeps the comments among the parameters, but not all others.
        let among_parameters = source.comments(written.parameters.clone().unwrap_or_default());
        if source.comments(place.clone()).len() > among_parameters.len() {
            return None;
        }
        let (padding, parentheses) =
            if written.parameters.is_some() { ("___", "") } else { ("_", "()") };
        let name = source.slice(written.name.clone());
        let code = format!(
            "{}fn {name}{padding}{}{parentheses} -> {} {{ x; }}",
            source.slice(place.start..written.keyword.start),
            source.slice(written.name.end..written.arrow.start).trim_end(),
            in_place_of_all_after_for
                .unwrap_or_else(|| source.slice(written.arrow.end..place.end))
                .trim_start(),
        );
        let function = self.statement(level, code, tokens.first()?.span().start().line);

        let tokens = trees(function.parse().ok()?);
        let formatted = Signature::find(&tokens, "fn", |token| token.span().byte_range())?;
        let middle = match written.parameters {
            Some(_) => function[formatted.name.end..formatted.arrow.start].to_owned(),
            None => {
                function[formatted.name.end..formatted.parameters?.start].trim_end().to_owned()
                    + " "
            }
        };
        let start = &function[..formatted.keyword.start];
        let end =
            &function[formatted.arrow.start + "->".len()..tokens.last()?.span().byte_range().start];
        Some(format!("{start}tree {name}{middle}for{end}"))
    }
}

/// Where the parts of a tree's header are, or those of the function that stands in for it.
struct Signature {
    keyword: Range<usize>,
    name: Range<usize>,
    parameters: Option<Range<usize>>,
    /// `for`, or the start of `->`.
    arrow: Range<usize>,
}

impl Signature {
    fn find(
        tokens: &[TokenTree],
        keyword: &str,
        range: impl Fn(&TokenTree) -> Range<usize>,
    ) -> Option<Self> {
        let keyword = tokens.iter().position(|token| is_word(Some(token), keyword))?;
        let after_generics = angle_end(tokens, keyword + 2).unwrap_or(keyword + 2);
        let has_parameters = group(tokens.get(after_generics), Delimiter::Parenthesis).is_some();
        let at = |index: usize| tokens.get(index).map(&range);
        Some(Self {
            keyword: at(keyword)?,
            name: at(keyword + 1)?,
            parameters: at(after_generics).filter(|_| has_parameters),
            arrow: at(after_generics + usize::from(has_parameters))?,
        })
    }
}

/// Rust that takes the room of something else.
struct Disguise {
    place: Range<usize>,
    /// What takes its place again.
    text: String,
    code: String,
    /// The word in `code` by which it is found again.
    name: String,
    is_tree: bool,
}

impl Disguise {
    fn find_in(&self, formatted: &str) -> Option<Range<usize>> {
        let start = formatted.find(&self.name)?;
        Some(if self.is_tree {
            formatted[..start].rfind('{')?..start + formatted[start..].find('}')? + 1
        } else {
            start..start + self.name.len()
        })
    }
}
