//! Keeps `expansions/` current, so that a change to a template shows in review.
//!
//! Each file is a tree in a comment, and then what it expands to. To renew them, run
//! `EXPANSIONS=overwrite cargo test -p bt-macros expansions`.

use std::{env, fs};

use proc_macro2::TokenStream;
use quote::quote;

fn pretty(tree: &str) -> String {
    let tree: TokenStream = tree.parse().unwrap();
    let expansion = crate::compile_tree(quote!(bt_core [] #tree));
    let file =
        syn::parse2(expansion.clone()).or_else(|_| syn::parse2(quote!(fn tree() { #expansion })));
    prettyplease::unparse(&file.unwrap())
}

#[test]
fn the_committed_expansions_are_current() {
    for name in ["guard", "retries", "wind_down", "parallel", "errors"] {
        let path = format!("{}/expansions/{name}.rs", env!("CARGO_MANIFEST_DIR"));
        let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let comment = committed.split("\n\n").next().unwrap().trim_end();
        let current = format!("{comment}\n\n{}", pretty(&comment.replace("// ", "")));
        assert!(!current.contains("compile_error"), "{current}");
        if env::var_os("EXPANSIONS").is_some_and(|mode| mode == "overwrite") {
            fs::write(path, current).unwrap();
        } else {
            assert!(committed == current, "{path} is stale; run this with `EXPANSIONS=overwrite`");
        }
    }
}
