//! Where the lines of a tree break.
//!
//! Every text here lacks the indentation of its first line, and has that of the others.

use std::ops::Range;

use bt_syntax::parse::{self, Attribute, Block, WrittenNode};
use bt_syntax::tokens::trees as token_trees;
use proc_macro2::Delimiter;

use super::mistake::Mistake;
use super::pieces::{Pieces, Style};
use super::source::{Invocation, Source};

/// The text with the trees that lie inside `depth` others formatted, if there are any.
pub fn trees(
    source: &Source<'_>,
    depth: usize,
    may_join: bool,
    pieces: &mut Pieces,
) -> anyhow::Result<Option<String>> {
    let invocations = source.invocations(depth);
    if invocations.is_empty() || pieces.is_disabled {
        return Ok(None);
    }
    let inner = source.invocations(depth + 1);
    // What rustfmt makes of a pattern decides the room for its node, which is a new question.
    loop {
        let text = Layout { source, inner: &inner, style: pieces.style, may_join, pieces }
            .file(&invocations)?;
        if !pieces.answer()? {
            return Ok(Some(text));
        }
    }
}

pub(super) struct Layout<'a> {
    pub source: &'a Source<'a>,
    /// The trees inside those that are being laid out.
    pub inner: &'a [Invocation],
    pub style: Style,
    /// Whether a tree of several lines may become one of a single line.
    pub may_join: bool,
    pub pieces: &'a mut Pieces,
}

/// Something that starts a line of its own when the braces around it are broken.
struct Item {
    place: Range<usize>,
    text: String,
    /// What ends its line.
    comma: &'static str,
    may_share_line: bool,
}

impl Layout<'_> {
    fn file(&mut self, invocations: &[Invocation]) -> Result<String, Mistake> {
        let (source, mut output, mut position) = (self.source, String::new(), 0);
        for (index, invocation) in invocations.iter().enumerate() {
            let place = source.range(invocation.brackets.span());
            let after_bang = source.range(invocation.bang).end;
            output += &source.text[position..after_bang];
            output += match &source.text[after_bang..place.start] {
                comment if !comment.trim().is_empty() => comment,
                _ if invocation.brackets.delimiter() == Delimiter::Brace => " ",
                _ => "",
            };
            // The next tree on this line can break after its bracket.
            let next =
                invocations.get(index + 1).map(|next| source.range(next.brackets.span_open()).end);
            let comment =
                source.comments(place.end..source.text.len()).first().map(|comment| comment.start);
            let end = next.into_iter().chain(comment).min().unwrap_or(source.text.len());
            let after = source.text[place.end..end].lines().next().unwrap_or_default().trim_end();
            let before = output.rsplit('\n').next().unwrap_or_default();
            let tree = self.tree(invocation, before, after)?;
            output += &tree.replace('\n', line_end(source.text, place.start));
            position = place.end;
        }
        Ok(output + &source.text[position..])
    }

    /// The brackets of a `bt!`, given what is `before` and `after` them on their lines.
    fn tree(
        &mut self,
        invocation: &Invocation,
        before: &str,
        after: &str,
    ) -> Result<String, Mistake> {
        let (source, style, brackets) = (self.source, self.style, &invocation.brackets);
        let tokens = token_trees(brackets.stream());
        let (header, body) = parse::source(&tokens).map_err(|error| {
            let Mistake { line, message } = error.into();
            // An empty tree has no token to point at.
            Mistake { line: line.max(brackets.span().start().line), message }
        })?;
        let indent = &before[..before.len() - before.trim_start_matches([' ', '\t']).len()];
        let level = style.width(indent).div_ceil(style.tab_spaces.max(1)) + 1;

        let mut rest = tokens.as_slice();
        let mut items = self.attributes(&Attribute::take_all(&mut rest), level);
        let head = &rest[..rest.len() - 1];
        let start = source.range(rest[0].span()).start;
        let head_end = head.last().map_or(start, |last| source.range(last.span()).end);
        let head = self.header(head, header.named.is_some(), level);
        let text = self.block(head, head_end, &body, level, true);
        let may_share_line = !text.contains('\n');
        items.push(Item {
            place: start..source.range(body.span).end,
            text,
            comma: "",
            may_share_line,
        });

        let place = source.range(brackets.span());
        let (open, close) =
            (&source.text[place.start..=place.start], &source.text[place.end - 1..place.end]);
        let inside = place.start + 1..place.end - 1;
        let space = if brackets.delimiter() == Delimiter::Brace { " " } else { "" };
        let one_line =
            self.one_line(&items, &inside).map(|text| format!("{open}{space}{text}{space}{close}"));
        Ok(one_line
            .filter(|_| self.may_join || !source.text[place].contains('\n'))
            .filter(|text| style.width(&format!("{before}{text}{after}")) <= style.max_width)
            .unwrap_or_else(|| {
                format!("{open}{}\n{indent}{close}", self.lines(&items, inside, level))
            }))
    }

    /// Doc comments are among the comments instead.
    fn attributes(&mut self, attributes: &[Attribute], level: usize) -> Vec<Item> {
        let source = self.source;
        let written =
            attributes.iter().filter(|attribute| !source.is_doc_comment(attribute.pound.span()));
        let items = written.map(|attribute| Item {
            place: source.range(attribute.pound.span()).start
                ..source.range(attribute.brackets.span()).end,
            text: self.attribute(attribute, level),
            comma: "",
            may_share_line: false,
        });
        items.collect()
    }

    /// `head`, which ended at `head_end`, and then `{ children }`.
    fn block(
        &mut self,
        head: String,
        head_end: usize,
        block: &Block,
        level: usize,
        is_root: bool,
    ) -> String {
        let has_commas = !is_root || block.nodes.len() > 1;
        let mut items = Vec::new();
        for node in &block.nodes {
            items.extend(self.attributes(&node.spelling.attributes, level + 1));
            items.push(Item {
                comma: if has_commas { "," } else { "" },
                ..self.node(node, level + 1)
            });
        }
        // A comment before the opening brace moves behind it.
        let inside = head_end..self.source.range(block.span).end - 1;
        let style = self.style;
        match self.one_line(&items, &inside) {
            Some(_) if items.is_empty() => return head + "{}",
            Some(children) if !head.contains('\n') => {
                let is_short = style.width(&children) <= style.fn_call_width;
                let text = format!("{head}{{ {children} }}");
                let fits =
                    style.end_column(level, &text) + usize::from(!is_root) <= style.max_width;
                if fits && (items.len() == 1 || is_short) {
                    return text;
                }
            }
            _ => {}
        }
        format!("{head}{{{}\n{}}}", self.lines(&items, inside, level + 1), style.indent(level))
    }

    fn node(&mut self, node: &WrittenNode, level: usize) -> Item {
        let source = self.source;
        let spelling = &node.spelling;
        let (start, name) = (source.range(spelling.first).start, source.range(node.name.span()));
        let head_end = source.range(spelling.parentheses.unwrap_or(spelling.name_end)).end;
        let call_start = spelling.parentheses.map_or(head_end, |found| source.range(found).start);
        // rustfmt keeps the comments among the arguments. One before them keeps all that as it is.
        let (mut text, own_level, rest) = if source.comments(start..call_start).is_empty() {
            let (text, own_level) = self.up_to_name(node, level);
            (text, own_level, name.end..head_end)
        } else {
            (source.slice(start..call_start), level, call_start..head_end)
        };
        let column = self.style.end_column(level, &text);
        text += &self.call(node, rest, own_level, column);
        let mut end = head_end;
        if let Some(children) = &node.children {
            text = self.block(text + " ", head_end, children, own_level, false);
            end = source.range(children.span).end;
        }
        let may_share_line = node.arm.is_none() && !text.contains('\n');
        Item { place: start..end, text, comma: ",", may_share_line }
    }

    /// `pattern => "label": Kind`, and the level of its last line. It breaks only where it must.
    fn up_to_name(&mut self, node: &WrittenNode, level: usize) -> (String, usize) {
        let (source, style, spelling) = (self.source, self.style, &node.spelling);
        let pattern = spelling.arrow.map(|arrow| {
            let place = source.range(spelling.first).start..source.range(arrow).start;
            self.arm_head(place, level, spelling.first.start().line)
        });
        let label = spelling.label.map(|label| source.slice(source.range(label)) + ":");
        let (mut text, mut own_level) = (String::new(), level);
        for part in [pattern, label, Some(node.name.to_string())].into_iter().flatten() {
            let column = style.end_column(level, &text);
            let is_too_long =
                column + style.width(&part) + " ".len() + " {".len() > style.max_width;
            if !text.is_empty() && is_too_long && column > (level + 1) * style.tab_spaces {
                own_level = level + 1;
                text.extend(["\n", &style.indent(own_level)]);
            } else if !text.is_empty() {
                text.push(' ');
            }
            text += &part;
        }
        (text, own_level)
    }

    /// The items on one line, however long, unless one of them or a comment stands in the way.
    fn one_line(&self, items: &[Item], within: &Range<usize>) -> Option<String> {
        let comments = |place: &Range<usize>| self.source.comments(place.clone()).len();
        let has_no_own_comment =
            comments(within) == items.iter().map(|item| comments(&item.place)).sum::<usize>();
        (has_no_own_comment && items.iter().all(|item| item.may_share_line))
            .then(|| items.iter().map(|item| item.text.as_str()).collect::<Vec<_>>().join(", "))
    }

    /// What goes between two brackets: each item on a new line, and the comments around them.
    fn lines(&self, items: &[Item], within: Range<usize>, level: usize) -> String {
        let (source, indent) = (self.source, self.style.indent(level));
        let (mut text, mut position) = (String::new(), within.start);
        let start_line = |text: &mut String, gap: Range<usize>| {
            let is_apart = text.contains('\n') && has_blank_line(&source.text[gap]);
            text.extend([if is_apart { "\n\n" } else { "\n" }, &indent]);
        };
        for item in items.iter().map(Some).chain([None]) {
            let next = item.map_or(within.end, |item| item.place.start);
            for place in source.comments(position..next) {
                let comment = source.slice(place.clone());
                let leads = item.is_some() && !source.text[place.end..next].contains(['\n', ',']);
                if leads || is_doc(&comment) || source.text[position..place.start].contains('\n') {
                    start_line(&mut text, position..place.start);
                    text += &realign(&comment, line_before(source.text, place.start), &indent);
                } else {
                    text.extend([" ", comment.trim_end()]);
                }
                position = place.end;
            }
            if let Some(item) = item {
                start_line(&mut text, position..next);
                text.extend([item.text.as_str(), item.comma]);
                position = item.place.end;
            }
        }
        text
    }
}

/// The line end that the file has at `place`.
fn line_end(text: &str, place: usize) -> &'static str {
    let end = text[place..].find('\n').map(|offset| place + offset).or_else(|| text.rfind('\n'));
    if end.is_some_and(|end| text[..end].ends_with('\r')) { "\r\n" } else { "\n" }
}

fn line_before(text: &str, place: usize) -> &str {
    text[..place].rsplit('\n').next().unwrap_or_default()
}

fn has_blank_line(gap: &str) -> bool {
    gap.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && line.trim().is_empty())
}

fn is_doc(comment: &str) -> bool {
    comment.starts_with("///") || comment.starts_with("/**")
}

/// Moves the later lines of a comment along with its first, which had `old` before it.
fn realign(comment: &str, old: &str, new: &str) -> String {
    // In Markdown, spaces at the end of a line break it.
    if is_doc(comment) {
        return comment.to_owned();
    }
    let mut later_lines = comment.lines().skip(1).filter(|line| !line.is_empty());
    if !(old.trim().is_empty() && later_lines.all(|line| line.starts_with(old))) {
        return comment.trim_end().to_owned();
    }
    let lines =
        comment.trim_end().lines().enumerate().map(|(index, line)| match line.strip_prefix(old) {
            Some(rest) if index > 0 && !line.is_empty() => format!("{new}{rest}"),
            _ => line.to_owned(),
        });
    lines.collect::<Vec<_>>().join("\n")
}
