//! `[#[cfg(…)]] [pattern [if guard] =>] ["label":] Kind[::<Type>][(arguments)] [{ children }]`
//!
//! Nothing here knows the kinds. After a mistake it goes on at the next comma.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

use super::cfg::Answers;
use super::cursor::Cursor;
use super::header::Attribute;
use crate::boundary::{arm_head_len, expression_len, guess_expression_len};
use crate::errors::Errors;
use crate::fragments::reveal;
use crate::limits::{MAX_BRACKETS, MAX_CHILDREN, MAX_LEVELS, MAX_NODES, too_many_brackets};
use crate::snippet::Snippet;
use crate::tokens::{
    angle_end, cut, find_outside_angles, flatten, group, is_assignment, is_pair, is_punct, is_word,
    stream, trees,
};

/// `{ children }`
pub struct Block {
    pub span: Span,
    pub nodes: Vec<WrittenNode>,
    /// False if a child could not be read, so that their number says nothing.
    pub is_whole: bool,
    /// Those of each child as written, also of one that they leave out of `nodes`.
    pub cfgs: Vec<Vec<Cfg>>,
}

impl Block {
    pub fn empty(span: Span) -> Self {
        Self { span, nodes: Vec::new(), is_whole: true, cfgs: Vec::new() }
    }
}

/// `#[cfg(predicate)]`
pub struct Cfg {
    pub predicate: TokenStream,
    pub span: Span,
}

pub struct WrittenNode {
    pub arm: Option<Arm>,
    pub label: Option<String>,
    pub name: Ident,
    pub ty: Option<Snippet>,
    pub arguments: Vec<Argument>,
    pub children: Option<Block>,
    pub spelling: Spelling,
}

/// How a node was written, beyond what it means. With it a formatter can place every token.
pub struct Spelling {
    pub attributes: Vec<Attribute>,
    /// The first token after the attributes.
    pub first: Span,
    /// The `=` of an arm's `=>`.
    pub arrow: Option<Span>,
    pub label: Option<Span>,
    /// The last token of `Kind::<Type>`.
    pub name_end: Span,
    pub parentheses: Option<Span>,
}

pub struct Arm {
    pub pattern: Vec<TokenTree>,
    pub guard: Option<Snippet>,
    /// The last token of the arm's node.
    pub end: Span,
}

struct ArmHead {
    pattern: Vec<TokenTree>,
    guard: Option<Snippet>,
    arrow: Span,
}

/// `[name[: Type] =] value`
pub struct Argument {
    pub name: Option<Ident>,
    pub ty: Option<Snippet>,
    pub value: Snippet,
}

/// A mistake that was reported, after which the parser skips a node or gives up.
enum Stop {
    SkipNode,
    PastLimit(syn::Error),
}

/// Gives nothing, and reports nothing else, if the input is past a limit.
pub fn parse(braces: &Group, answers: &mut Answers, errors: &mut Errors) -> Option<Block> {
    let earlier = errors.count();
    match (Parser { answers, errors, nodes: 0 }).block(braces, 1) {
        Ok(block) => Some(block),
        Err(error) => {
            errors.truncate(earlier);
            errors.push(error);
            None
        }
    }
}

struct Parser<'a> {
    answers: &'a mut Answers,
    errors: &'a mut Errors,
    nodes: usize,
}

impl Parser<'_> {
    /// Recursion ends at [`MAX_LEVELS`], however deep the input is.
    fn block(&mut self, braces: &Group, level: usize) -> syn::Result<Block> {
        let mut cursor = Cursor::new(braces);
        let mut block = Block::empty(braces.span());
        while !cursor.rest().is_empty() {
            let mut rest = cursor.rest();
            let attributes = Attribute::take_all(&mut rest);
            cursor.skip(2 * attributes.len());
            let cfgs = self.cfgs(&attributes);
            let is_enabled = cfgs.iter().all(|cfg| self.answers.holds(cfg.predicate.clone()));
            block.cfgs.push(cfgs);
            let nodes_before = self.nodes;
            match self.node(&mut cursor, attributes, level) {
                Ok(node) if is_enabled && block.nodes.len() == MAX_CHILDREN => {
                    let message = format!(
                        "a node has at most {MAX_CHILDREN} children; group some of them under another node"
                    );
                    return Err(syn::Error::new(node.name.span(), message));
                }
                Ok(node) if is_enabled => block.nodes.push(node),
                Ok(_) => self.nodes = nodes_before,
                Err(Stop::PastLimit(error)) => return Err(error),
                Err(Stop::SkipNode) => {
                    block.is_whole = false;
                    cursor.skip(guess_expression_len(cursor.rest()) + 1);
                }
            }
        }
        Ok(block)
    }

    /// Reports the attributes that a node cannot have.
    fn cfgs(&mut self, attributes: &[Attribute]) -> Vec<Cfg> {
        let mut cfgs = Vec::new();
        for attribute in attributes {
            let after_cfg = attribute.after("cfg").unwrap_or_default();
            if let Some(list) = group(after_cfg.first(), Delimiter::Parenthesis) {
                cfgs.push(Cfg { predicate: list.stream(), span: attribute.brackets.span() });
            } else if attribute.after("doc").is_none() {
                let message = "a node takes no attribute but `#[cfg(…)]`; put others on the tree";
                self.errors.on(&attribute.brackets, message);
            }
        }
        cfgs
    }

    /// Reads one node and the comma after it.
    fn node(
        &mut self,
        cursor: &mut Cursor,
        attributes: Vec<Attribute>,
        level: usize,
    ) -> Result<WrittenNode, Stop> {
        let first = cursor.next_span();
        let head = self.arm_head(cursor)?;
        let (label, label_span) = self.label(cursor)?.unzip();
        let name = self.name(cursor)?;
        self.nodes += 1;
        if level > MAX_LEVELS {
            let message = format!(
                "a tree has at most {MAX_LEVELS} levels; flatten it, or move this part into a `SubTree`"
            );
            return Err(Stop::PastLimit(syn::Error::new(name.span(), message)));
        }
        if self.nodes > MAX_NODES {
            let message = format!(
                "a `bt!` has at most {MAX_NODES} nodes; move a part of it into a `SubTree`"
            );
            return Err(Stop::PastLimit(syn::Error::new(name.span(), message)));
        }
        let ty = self.type_argument(cursor)?;
        let name_end = cursor.previous_span();
        let parentheses = cursor.take_group(Delimiter::Parenthesis);
        let arguments = parentheses.as_ref().map(arguments).transpose()?.unwrap_or_default();
        let braces = cursor.take_group(Delimiter::Brace);
        let children = braces.map(|braces| self.block(&braces, level + 1));
        let children = children.transpose().map_err(Stop::PastLimit)?;
        let spelling = Spelling {
            attributes,
            first,
            arrow: head.as_ref().map(|head| head.arrow),
            label: label_span,
            name_end,
            parentheses: parentheses.as_ref().map(Group::span),
        };
        let end = cursor.previous_span();
        let arm = head.map(|ArmHead { pattern, guard, .. }| Arm { pattern, guard, end });
        // As in a `match`, an arm that ends in a brace needs no comma.
        self.separator(cursor, arm.is_some() && children.is_some());
        Ok(WrittenNode { arm, label, name, ty, arguments, children, spelling })
    }

    fn arm_head(&mut self, cursor: &mut Cursor) -> Result<Option<ArmHead>, Stop> {
        let Some(length) = arm_head_len(cursor.rest()) else { return Ok(None) };
        let written = cut(cursor.rest(), length + 2).0.to_vec();
        let (head, arrow_tokens) = cut(&written, length);
        within_limits(head)?;
        cursor.skip(length);
        let arrow = cursor.next_span();
        cursor.skip(2);
        let guard_start = head.iter().position(|token| is_word(Some(token), "if"));
        let (pattern, guard) = cut(head, guard_start.unwrap_or(head.len()));
        let (pattern, guard) = (reveal(pattern), guard.get(1..).map(Snippet::new));
        if pattern.is_empty() || guard.as_ref().is_some_and(|guard| guard.tokens().is_empty()) {
            let message = "expected `pattern` or `pattern if guard` before `=>`";
            self.errors.on(stream(arrow_tokens), message);
            return Err(Stop::SkipNode);
        }
        Ok(Some(ArmHead { pattern, guard, arrow }))
    }

    fn label(&mut self, cursor: &mut Cursor) -> Result<Option<(String, Span)>, Stop> {
        let rest = cursor.opened(2);
        let has_colon = is_punct(rest.get(1), ':') && !is_pair(rest, 1, [':', ':']);
        let label = match rest.first() {
            Some(TokenTree::Literal(literal)) => {
                let syn::Lit::Str(label) = syn::Lit::new(literal.clone()) else {
                    self.errors
                        .at(literal.span(), "expected a node, or a label in quotes and then `:`");
                    return Err(Stop::SkipNode);
                };
                if !has_colon {
                    self.errors.at(literal.span(), "add `:` and a node after this label");
                    if !matches!(rest.get(1), Some(TokenTree::Ident(_))) {
                        return Err(Stop::SkipNode);
                    }
                }
                label.value()
            }
            Some(TokenTree::Ident(word)) if has_colon => {
                self.errors.at(word.span(), format!("a label is a string; write `\"{word}\":`"));
                word.to_string()
            }
            _ => return Ok(None),
        };
        let span = cursor.next_span();
        cursor.skip(1 + usize::from(has_colon));
        Ok(Some((label, span)))
    }

    fn name(&mut self, cursor: &mut Cursor) -> Result<Ident, Stop> {
        let rest = cursor.opened(2);
        let is_path = is_pair(rest, 1, [':', ':']) && !is_punct(rest.get(3), '<');
        let is_code = is_path || is_punct(rest.first(), '|') || is_word(rest.first(), "move");
        let message = match rest {
            _ if is_code => "this is not a node; wrap it in `Action(…)` or `Condition(…)`",
            [TokenTree::Ident(name), ..] => {
                let name = name.clone();
                cursor.skip(1);
                return Ok(name);
            }
            [TokenTree::Group(_), ..] => {
                "expected a node before these brackets; add one such as `Sequence`, or remove them"
            }
            _ if is_punct(rest.first(), ',') => {
                "expected a node before this comma; add one, or remove the comma"
            }
            _ => "expected a node here, such as `Sequence { … }` or `Action(…)`",
        };
        self.errors.at(cursor.next_span(), message);
        Err(Stop::SkipNode)
    }

    fn type_argument(&mut self, cursor: &mut Cursor) -> Result<Option<Snippet>, Stop> {
        let rest = cursor.rest();
        let start = if is_pair(rest, 0, [':', ':']) { 2 } else { 0 };
        let Some(open) = rest.get(start).filter(|token| is_punct(Some(token), '<')) else {
            return Ok(None);
        };
        let Some(ty) = angle_end(rest, start)
            .and_then(|end| rest.get(start + 1..end - 1))
            .filter(|ty| !ty.is_empty())
        else {
            self.errors
                .at(open.span(), "expected a type and `>` after this, as in `Action::<Type>(…)`");
            return Err(Stop::SkipNode);
        };
        within_limits(ty)?;
        if start == 0 {
            self.errors.at(open.span(), "add `::` before this, as in `Action::<Type>(…)`");
        }
        let (length, ty) = (start + ty.len() + 2, Snippet::new(ty));
        cursor.skip(length);
        Ok(Some(ty))
    }

    fn separator(&mut self, cursor: &mut Cursor, is_optional: bool) {
        let rest = if is_optional { cursor.rest() } else { cursor.opened(1) };
        let Some(next) = rest.first() else { return };
        let mut skipped = 0;
        if is_punct(Some(next), ',') {
            skipped = 1;
        } else if is_punct(Some(next), ';') {
            self.errors.at(next.span(), "nodes are separated by commas; replace this with `,`");
            skipped = 1;
        } else if is_optional {
        } else if matches!(next, TokenTree::Ident(_) | TokenTree::Literal(_))
            || is_punct(Some(next), '#')
        {
            self.errors.at(next.span(), "add a comma before this");
        } else {
            self.errors.at(next.span(), "expected `,` after a node; its arguments go in `(…)`, then its children in `{ … }`");
            skipped = guess_expression_len(rest) + 1;
        }
        cursor.skip(skipped);
    }
}

fn arguments(parentheses: &Group) -> Result<Vec<Argument>, Stop> {
    let tokens = trees(parentheses.stream());
    within_limits(&tokens)?;
    let mut arguments = Vec::new();
    let mut rest = tokens.as_slice();
    while let Some(first) = rest.first() {
        // The name comes off first, as it may be a keyword.
        let has_type = is_punct(rest.get(1), ':') && !is_pair(rest, 1, [':', ':']);
        let name = match flatten([first.clone()]).as_slice() {
            [TokenTree::Ident(name)] if has_type || is_assignment(rest, 1) => Some(name.clone()),
            _ => None,
        };
        let after_name = cut(rest, if name.is_some() { 2 } else { 0 }).1;
        let (ty, from_value) =
            if has_type && name.is_some() { type_and_rest(after_name) } else { (None, after_name) };
        let (value, later) = cut(from_value, expression_len(from_value));
        arguments.push(Argument { name, ty, value: Snippet::new(value) });
        rest = cut(later, 1).1;
    }
    Ok(arguments)
}

/// Takes `Type =` off the front, or all before the comma if there is no `=`.
fn type_and_rest(tokens: &[TokenTree]) -> (Option<Snippet>, &[TokenTree]) {
    let is_end = |at| is_punct(tokens.get(at), '=') || is_punct(tokens.get(at), ',');
    let (ty, rest) = cut(tokens, find_outside_angles(tokens, is_end));
    (Some(Snippet::new(ty)), cut(rest, usize::from(is_punct(rest.first(), '='))).1)
}

fn within_limits(code: &[TokenTree]) -> Result<(), Stop> {
    too_many_brackets(code).map_or(Ok(()), |span| {
        let message = format!(
            "code in a `bt!` nests at most {MAX_BRACKETS} brackets; move this into a function"
        );
        Err(Stop::PastLimit(syn::Error::new(span, message)))
    })
}
