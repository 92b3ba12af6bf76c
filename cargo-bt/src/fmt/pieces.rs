//! Has rustfmt write many small pieces of Rust, each at its own indentation, in one run.

use std::collections::{BTreeMap, HashMap};
use std::{iter, mem};

use anyhow::{Context, anyhow};
use unicode_width::UnicodeWidthStr;

use super::mistake::Mistake;
use super::rustfmt::Rustfmt;
use super::source::Source;

/// rustfmt does not always agree with its own first answer.
const MAX_DRAFTS: usize = 4;

/// The settings of rustfmt that the layout of nodes follows too.
#[derive(Clone, Copy)]
pub struct Style {
    pub max_width: usize,
    /// Siblings share a line up to this width, as a call's arguments do.
    pub fn_call_width: usize,
    pub tab_spaces: usize,
    pub hard_tabs: bool,
}

impl Style {
    pub fn indent(self, level: usize) -> String {
        if self.hard_tabs { "\t".repeat(level) } else { " ".repeat(level * self.tab_spaces) }
    }

    pub fn width(self, line: &str) -> usize {
        line.split('\t').map(|part| part.width() + self.tab_spaces).sum::<usize>() - self.tab_spaces
    }

    /// Where `text` ends, if its first line is indented by `level`.
    pub fn end_column(self, level: usize, text: &str) -> usize {
        match text.rsplit_once('\n') {
            Some((_, last)) => self.width(last),
            None => level * self.tab_spaces + self.width(text),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Position {
    /// In a block, where items may stand too.
    Statement,
    Arm,
}

/// Rust without the indentation of its first line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub position: Position,
    pub level: usize,
    pub code: String,
}

impl Piece {
    /// Misled by a comment in an unusual place, rustfmt may drop it, indent the inside of a string
    /// or double a comma.
    fn survives_as(&self, formatted: &str) -> bool {
        let essence = |code: &str| {
            let block = match self.position {
                Position::Statement => format!("fn f() {{ {code}\n}}"),
                Position::Arm => format!("fn f() {{ match x {{ {code}\n}} }}"),
            };
            Source::lex(&block).map(|source| (source.check_grammar().is_ok(), source.prose())).ok()
        };
        formatted.trim() == self.code || essence(formatted) == essence(&self.code)
    }
}

pub struct Pieces {
    pub rustfmt: Rustfmt,
    pub style: Style,
    /// `disable_all_formatting`
    pub is_disabled: bool,
    /// `newline_style = "Auto"`
    pub keeps_line_ends: bool,
    answers: HashMap<Piece, String>,
    /// With the line of the user's file that each starts on.
    questions: BTreeMap<Piece, usize>,
}

impl Pieces {
    pub fn new(rustfmt: &Rustfmt) -> anyhow::Result<Self> {
        let settings = rustfmt.settings()?;
        let setting = |name| settings.get(name).with_context(|| format!("rustfmt has no `{name}`"));
        Ok(Self {
            style: Style {
                max_width: setting("max_width")?.parse()?,
                fn_call_width: setting("fn_call_width")?.parse()?,
                tab_spaces: setting("tab_spaces")?.parse()?,
                hard_tabs: setting("hard_tabs")?.parse()?,
            },
            is_disabled: setting("disable_all_formatting")?.parse()?,
            keeps_line_ends: setting("newline_style")? == "Auto",
            rustfmt: rustfmt.clone(),
            answers: HashMap::new(),
            questions: BTreeMap::new(),
        })
    }

    /// The piece as rustfmt writes it, or as it came if rustfmt never settles. The result is only
    /// a draft while [`answer`](Self::answer) has something to do.
    pub fn ask(&mut self, piece: Piece, line: usize) -> String {
        let mut draft = piece.clone();
        for _ in 0..MAX_DRAFTS {
            match self.answers.get(&draft) {
                Some(answer) if *answer == draft.code => return draft.code,
                Some(answer) => draft.code.clone_from(answer),
                None => {
                    self.questions.entry(draft.clone()).or_insert(line);
                    return draft.code;
                }
            }
        }
        piece.code
    }

    /// Whether anything was open.
    pub fn answer(&mut self) -> anyhow::Result<bool> {
        let questions = mem::take(&mut self.questions);
        if questions.is_empty() {
            return Ok(false);
        }
        let mut marker = "//~".to_owned();
        while questions.keys().any(|piece| piece.code.contains(&marker)) {
            marker.push('~');
        }
        let input: String = questions.keys().map(|piece| self.surround(piece, &marker)).collect();
        let (output, complaint) = self.rustfmt.what_it_can(&input)?;
        // It also fails over what it had to leave as it was, and then still gives all the rest.
        let answers: Vec<_> = output.split(&marker).skip(1).step_by(2).collect();
        if answers.len() != questions.len() {
            return Err(match locate(&complaint, &input, &marker, questions.values().copied()) {
                Some(mistake) => mistake.into(),
                None => anyhow!("rustfmt failed: {}", complaint.trim()),
            });
        }
        for (piece, answer) in questions.into_keys().zip(answers) {
            let answer = if piece.survives_as(answer) { answer } else { &piece.code };
            let answer = answer.trim().to_owned();
            self.answers.insert(piece, answer);
        }
        Ok(true)
    }

    /// A function that holds the piece at its level, between two markers.
    fn surround(&self, Piece { position, level, code }: &Piece, marker: &str) -> String {
        let opening = |depth| match position {
            _ if depth == 0 => "fn f() {",
            Position::Arm if depth + 1 == *level => "match x {",
            _ => "{",
        };
        let lines = (0..*level)
            .map(|depth| (depth, opening(depth)))
            .chain([marker, code, marker].map(|line| (*level, line)))
            .chain((0..*level).rev().zip(iter::repeat("}")));
        lines.map(|(depth, line)| self.style.indent(depth) + line + "\n").collect()
    }
}

/// rustfmt's first complaint, at its line in the user's file. `starts` are those of the pieces.
fn locate(
    complaint: &str,
    input: &str,
    marker: &str,
    mut starts: impl Iterator<Item = usize>,
) -> Option<Mistake> {
    let (_, error) = complaint.split_once("error")?;
    let message = error.lines().next()?.split_once(": ")?.1.to_owned();
    let line: usize = error.split_once("<stdin>:")?.1.split(':').next()?.parse().ok()?;
    let markers =
        input.lines().take(line - 1).enumerate().filter(|(_, text)| text.trim() == marker);
    let (piece, (opening, _)) = markers.step_by(2).enumerate().last()?;
    Some(Mistake { line: starts.nth(piece)? + (line - opening - 2), message })
}
