//! The words of a tree: as a table for bt-core, and as text for rustdoc.

use bt_syntax::snippet::Snippet;
use bt_syntax::tokens::text;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::lower::Plan;
use crate::model::ValidNode;
use crate::tokens::number;

/// The items of `impl Layout`, given the types of the subtrees.
pub fn layout(title: &str, root: &ValidNode, top: &Plan, subtrees: &[&TokenStream]) -> TokenStream {
    let (mut rows, mut pending) = (vec![quote!((__bt::Kind::Root, &[#title]))], vec![root]);
    while let Some(node) = pending.pop() {
        let (kind, texts) = (Ident::new(node.kind.name(), Span::call_site()), texts(node));
        rows.push(quote!((__bt::Kind::#kind, &[#(#texts),*])));
        pending.extend(node.children.iter().rev());
    }
    let links = top.all().map(|plan| (plan.end_row, plan.below.subtrees.start));
    let links = std::iter::once((top.end_row, 0)).chain(links).map(|(end, subtrees)| {
        let (end, subtrees) = (number(end), number(subtrees));
        quote!((#end, #subtrees))
    });
    let end = number(top.marks.end);
    // Clippy takes a long array in an associated constant for one on the stack.
    quote! {
        const SHAPE: &'static __bt::Shape = {
            const __ROWS: &[__bt::Row] = &[#(#rows),*];
            const __LINKS: &[__bt::Link] = &[#(#links),*];
            &__bt::Shape {
                rows: __ROWS,
                links: __LINKS,
                subtrees: &[#(__bt::Sub::<#subtrees>::__SHAPE),*],
                skips: &__bt::skips([#(__bt::Sub::<#subtrees>::__NODES),*]),
            }
        };
        const END: __bt::Mark = #end;
    }
}

/// FNV-1a of the tree's name, and of each node's kind, number of children, label, type, arguments
/// and pattern. Stored snapshots have it, so it must stay as it is.
pub fn fingerprint(name: &Ident, root: &ValidNode) -> u32 {
    let (mut words, mut pending) = (vec![name.to_string()], vec![root]);
    while let Some(node) = pending.pop() {
        words.extend([node.kind.name().to_owned(), node.children.len().to_string()]);
        words.extend([&node.label, &node.type_name, &node.caption].map(String::clone));
        words.push(pattern(node).unwrap_or_default());
        pending.extend(node.children.iter().rev());
    }
    // Compilers differ in where they put spaces between tokens.
    let text = words.join("\0").replace(char::is_whitespace, "");
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// In the order of bt-core's `outline::shape::Text`.
fn texts(node: &ValidNode) -> Vec<String> {
    let mut texts = vec![
        node.label.clone(),
        node.type_name.clone(),
        node.caption.clone(),
        pattern(node).unwrap_or_default(),
        node.arguments.code("else").map(Snippet::text).unwrap_or_default(),
    ];
    texts.extend(node.arguments.watched().map(|value| value.name.clone()));
    while texts.last().is_some_and(String::is_empty) {
        texts.pop();
    }
    texts
}

/// A label cannot end the code block, since it never starts a line.
pub fn docs(title: &str, root: &ValidNode) -> String {
    let mut docs = format!("\n# Outline\n\n```text\n{title}\n");
    draw(root, "", true, &mut docs);
    docs + "```"
}

fn draw(node: &ValidNode, indent: &str, is_last: bool, docs: &mut String) {
    let kind = node.kind.name();
    let pattern = pattern(node).map(|pattern| pattern + " => ");
    let label = (node.label != kind).then(|| format!("{}: ", node.label));
    let caption = (!node.caption.is_empty()).then(|| format!("({})", node.caption));
    let line: String =
        [pattern, label, Some(kind.to_owned()), caption].into_iter().flatten().collect();

    docs.extend([indent, if is_last { "└── " } else { "├── " }]);
    for character in line.chars() {
        // These would break the line, or reorder the text around them.
        if character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            docs.extend(character.escape_default());
        } else {
            docs.push(character);
        }
    }
    docs.push('\n');
    let indent = format!("{indent}{}", if is_last { "    " } else { "│   " });
    for (index, child) in node.children.iter().enumerate() {
        draw(child, &indent, index + 1 == node.children.len(), docs);
    }
}

fn pattern(node: &ValidNode) -> Option<String> {
    let arm = node.arm.as_ref()?;
    let guard = arm.guard.as_ref().map(|guard| format!(" if {}", guard.text()));
    Some(text(&arm.pattern) + &guard.unwrap_or_default())
}
