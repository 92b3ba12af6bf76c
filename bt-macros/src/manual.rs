//! Turns the pages of the manual into modules, so that rustdoc shows them.
//!
//! A page links to files, as a repository host needs. `include_str!` would leave those links dead.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

/// A documented module for each page in the `docs` of the package that is being compiled.
pub fn modules() -> TokenStream {
    read_pages().unwrap_or_else(|error| {
        let message = format!("cannot read the manual in `docs`: {error}");
        quote! { ::core::compile_error!(#message); }
    })
}

fn read_pages() -> io::Result<TokenStream> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let docs = package.join("docs");

    let mut modules = TokenStream::new();
    for entry in fs::read_dir(&docs)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let Some(name) = module_name(&file) else { continue };
        let name: Ident = syn::parse_str(&format!("r#{name}")).map_err(io::Error::other)?;
        let text = relink(&fs::read_to_string(docs.join(&file))?, &docs)?;
        modules.extend(quote! { #[doc = #text] pub mod #name {} });
    }
    Ok(modules)
}

fn module_name(file: &str) -> Option<String> {
    file.strip_suffix(".md").filter(|stem| !stem.contains('/')).map(|stem| stem.replace('-', "_"))
}

/// Gives every `[text](target)` the target that it needs in rustdoc.
fn relink(page: &str, docs: &Path) -> io::Result<String> {
    let mut pieces = page.split("](");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (target, rest) = piece.split_at(piece.find(')').unwrap_or(0));
        text.extend(["](", &retarget(target, docs)?, rest]);
    }
    Ok(text)
}

fn retarget(target: &str, docs: &Path) -> io::Result<String> {
    let (file, heading) = target.split_at(target.find('#').unwrap_or(target.len()));
    Ok(if let Some(module) = module_name(file) {
        format!("crate::manual::{module}{heading}")
    } else if let Some(path) = file.strip_prefix("../") {
        format!("crate::manual#files-of-the-repository \"{path}\"")
    } else if let Some((_, format)) = file.strip_prefix("images/").and_then(|f| f.rsplit_once('.'))
    {
        // Rustdoc copies no files, so a picture goes into the page.
        let format = if format == "svg" { "svg+xml" } else { format };
        let bytes: Vec<_> =
            fs::read(docs.join(file))?.iter().map(|b| format!("%{b:02x}")).collect();
        format!("data:image/{format},{}", bytes.concat())
    } else {
        target.to_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn relinked(page: &str) -> String {
        relink(page, &Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs")).unwrap()
    }

    #[test]
    fn links_to_pages_and_files_stay_within_rustdoc() {
        assert_eq!(
            relinked("[a](own-nodes.md), [b](async.md#the-leaf) and [c](../README.md)."),
            "[a](crate::manual::own_nodes), [b](crate::manual::async#the-leaf) and \
             [c](crate::manual#files-of-the-repository \"README.md\")."
        );
    }

    #[test]
    fn a_picture_is_embedded() {
        let page = relinked("![arm](images/pick_and_place.svg)");
        assert!(page.starts_with("![arm](data:image/svg+xml,%3c"));
    }

    #[test]
    fn other_links_and_code_are_left_alone() {
        let page = "[a](https://example.com/a.md) [b](#here) `calls[0](x)` ](";
        assert_eq!(relinked(page), page);
    }
}
