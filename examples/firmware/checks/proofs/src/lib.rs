//! Plants a fault in the source of an example's real tree, so that no copy of it can go stale.

use std::path::Path;

use proc_macro::{TokenStream, TokenTree};

/// The items of an example's `src/tree.rs` after some edits: `planted!(lock "old" "new" …)`. A
/// second name picks another file, as in `planted!(tracker online …)`.
///
/// # Panics
///
/// Unless each old text occurs exactly once. White space does not count.
#[proc_macro]
pub fn planted(input: TokenStream) -> TokenStream {
    let mut input = input.into_iter().peekable();
    let example = input.next().expect("an example's name");
    let file = input.next_if(|token| matches!(token, TokenTree::Ident(_)));
    let file = file.map_or_else(|| "tree".to_owned(), |name| name.to_string());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../{example}/src/{file}.rs"));
    let mut source = std::fs::read_to_string(&path).expect("the example's tree");
    let mut texts = input.map(|token| {
        let literal = litrs::StringLit::parse(token.to_string()).expect("a string");
        literal.value().to_owned()
    });
    while let Some(old) = texts.next() {
        replace(&mut source, &old, &texts.next().expect("a new text for each old one"));
    }
    // Including the file makes cargo build the test again when the tree changes.
    let tracked = format!("{source} const _: &str = include_str!({:?});", path.to_string_lossy());
    tracked.parse().expect("the edits keep the brackets balanced")
}

fn replace(source: &mut String, old: &str, new: &str) {
    let significant = |text: &str| -> (Vec<usize>, Vec<u8>) {
        let bytes = text.bytes().enumerate();
        bytes.filter(|&(_, byte)| !byte.is_ascii_whitespace()).unzip()
    };
    let ((offsets, haystack), (_, needle)) = (significant(source), significant(old));
    let windows = haystack.windows(needle.len()).enumerate();
    let found: Vec<_> = windows.filter(|&(_, window)| window == needle).map(|(at, _)| at).collect();
    let [at] = found[..] else { panic!("`{old}` occurs {} times in the tree", found.len()) };
    source.replace_range(offsets[at]..=offsets[at + needle.len() - 1], new);
}
