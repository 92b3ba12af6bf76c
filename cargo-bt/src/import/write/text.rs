//! Turns text from the XML into comments, in which it stays text.

use textwrap::{Options, WordSplitter};

use crate::escape::visible;

const WIDTH: usize = 100;

/// Keeps the comment's lines, and their indentation beyond what they share.
pub fn comment(text: &str, indent: &str) -> String {
    let text = text.replace('\t', "    ");
    let margin = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let later = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = later.map(margin).min().unwrap_or(0);
    let mut lines = String::new();
    for line in text.trim().lines() {
        let line = line[margin(line).min(shared)..].trim_end();
        let prefix = format!("{indent}// {}", " ".repeat(margin(line)));
        lines += &wrapped(&visible(line), &prefix);
    }
    lines
}

pub fn wrapped(text: &str, prefix: &str) -> String {
    // Only at spaces, so that a key, a path or an address stays whole.
    let options = Options::new(WIDTH)
        .initial_indent(prefix)
        .subsequent_indent(prefix)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    textwrap::fill(&words, options).trim_end().to_owned() + "\n"
}

/// As [`doc`], to follow another paragraph.
pub fn paragraph(text: &str, indent: &str) -> String {
    let doc = doc(text, indent);
    if doc.is_empty() { doc } else { format!("{indent}///\n{doc}") }
}

/// A doc comment of one paragraph, in which nothing becomes a link, HTML or a test.
pub fn doc(text: &str, indent: &str) -> String {
    let text = visible(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut escaped = String::new();
    let has_spans =
        text.matches('`').count() % 2 == 0 && !text.contains("``") && !text.contains("~~~");
    let mut is_code = false;
    for c in text.chars() {
        is_code ^= has_spans && c == '`';
        if !is_code && (matches!(c, '[' | '<' | '~' | '\\') || (c == '`' && !has_spans)) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    if escaped.is_empty() { escaped } else { wrapped(&escaped, &format!("{indent}/// ")) }
}
