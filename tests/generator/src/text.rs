//! Pieces of a tree's text. In them `#` stands for a new number, and `@` for the latest.

pub const ACTION: &str = "Action(Act(#))";
pub const CONDITION: &str = "Condition(Check(#))";
pub const FINALLY: &str = "Finally { Action(Act(#)), Action(Act(#)) }";

/// Writes a node around its children. The arms of a `Switch` are 0, 1, … and `_`.
pub fn node(head: &str, children: &[&str]) -> String {
    let child = |(index, child): (usize, &&str)| match (
        head.starts_with("Switch"),
        index + 1 == children.len(),
    ) {
        (false, _) => (*child).to_owned(),
        (true, false) => format!("{index} => {child}"),
        (true, true) => format!("_ => {child}"),
    };
    let children: Vec<_> = children.iter().enumerate().map(child).collect();
    format!("{head} {{ {} }}", children.join(", "))
}

/// Numbers a tree from left to right.
pub fn numbered(tree: &str) -> String {
    let mut pieces = tree.split('#');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.enumerate().fold(start, |text, (number, piece)| {
        format!("{text}{number}{}", piece.replace('@', &number.to_string()))
    })
}

/// Gives `(start_first)` to each node that has not said in which order it preempts.
pub fn with_orders(trees: String) -> String {
    ["ReactiveSequence", "ReactiveFallback", "WhileDoElse"].iter().fold(trees, |trees, kind| {
        trees.replace(&format!("{kind} {{"), &format!("{kind}(start_first) {{"))
    })
}
