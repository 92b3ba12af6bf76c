//! What the user's files from an earlier import hold, and what they lack.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use syn::{Item, UseTree};
use walkdir::WalkDir;

use super::origin::TREES;
use super::types::Type;
use super::write::{Field, OwnFile, Purpose};

#[derive(Default)]
pub struct Existing {
    folder: PathBuf,
    /// The types of each struct's fields.
    structs: HashMap<String, HashMap<String, syn::Type>>,
    /// Other items, and what `use` brings in. These are taken on trust.
    names: HashSet<String>,
    /// Each trait with a type that has it.
    impls: HashSet<(String, String)>,
    /// Whether `Text` is still a `&str`.
    borrows_text: bool,
}

impl Existing {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut existing = Self { folder: folder.to_owned(), ..Self::default() };
        let trees = folder.join(TREES);
        for entry in WalkDir::new(folder).max_depth(3).into_iter().flatten() {
            let path = entry.path();
            if path != trees && path.is_file() && path.extension().is_some_and(|kind| kind == "rs")
            {
                let unreadable =
                    || format!("cannot read {}; mend it, and import again", path.display());
                let text = fs::read_to_string(path).with_context(unreadable)?;
                existing.note(syn::parse_file(&text).with_context(unreadable)?.items);
            }
        }
        Ok(existing)
    }

    /// The user may have made `nodes.rs` a folder.
    pub fn has(&self, file: &str) -> bool {
        let path = self.folder.join(file);
        path.symlink_metadata().is_ok() || path.with_extension("").join("mod.rs").exists()
    }

    pub fn implements(&self, name_of_trait: &str, ty: &str) -> bool {
        self.impls.contains(&(name_of_trait.to_owned(), ty.to_owned()))
    }

    pub fn is_node(&self, name: &str) -> bool {
        ["Action", "Condition", "Decorator", "Control"]
            .iter()
            .any(|kind| self.implements(kind, name))
    }

    /// The code to add.
    pub fn lacking(&self, file: &OwnFile) -> Vec<String> {
        let is_known = |name: &String| self.names.contains(name) || self.structs.contains_key(name);
        let lacking = file.items.iter().filter_map(|item| {
            let is_there = match &item.purpose {
                Purpose::Name(name) => is_known(name),
                Purpose::OwnedText => !self.borrows_text && is_known(&"Text".to_owned()),
                Purpose::Struct(name, fields) => match self.structs.get(name) {
                    Some(present) => return lacking_fields(name, fields, present),
                    None => is_known(name),
                },
                Purpose::Impl(traits, name) => {
                    let is_foreign = is_known(name) && !self.structs.contains_key(name);
                    is_foreign || traits.iter().any(|one| self.implements(one, name))
                }
            };
            (!is_there).then(|| item.text.clone())
        });
        lacking.collect()
    }

    fn note(&mut self, items: Vec<Item>) {
        for item in items {
            let name = match item {
                Item::Struct(item) => {
                    let fields =
                        item.fields.into_iter().filter_map(|f| Some((f.ident?.to_string(), f.ty)));
                    self.structs.insert(item.ident.to_string(), fields.collect());
                    continue;
                }
                Item::Impl(item) => {
                    let implemented = item
                        .trait_
                        .and_then(|(path, _)| Some(path.segments.last()?.ident.to_string()));
                    self.impls.extend(
                        implemented
                            .zip(last_name(&item.self_ty).map(|last| last.ident.to_string())),
                    );
                    continue;
                }
                Item::Use(item) => {
                    self.note_use(&item.tree);
                    continue;
                }
                Item::Mod(item) => {
                    self.note(item.content.map(|(_, items)| items).unwrap_or_default());
                    item.ident
                }
                Item::Type(item) => {
                    self.borrows_text |=
                        item.ident == "Text" && matches!(*item.ty, syn::Type::Reference(_));
                    item.ident
                }
                Item::ExternCrate(item) => item.ident,
                Item::Enum(item) => item.ident,
                Item::Const(item) => item.ident,
                _ => continue,
            };
            self.names.insert(name.to_string());
        }
    }

    fn note_use(&mut self, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.note_use(&path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.note_use(tree)),
            UseTree::Name(name) => self.names.extend([name.ident.to_string()]),
            UseTree::Rename(rename) => self.names.extend([rename.rename.to_string()]),
            UseTree::Glob(_) => {}
        }
    }
}

fn lacking_fields(
    name: &str,
    wanted: &[Field],
    present: &HashMap<String, syn::Type>,
) -> Option<String> {
    let lacking = wanted.iter().filter_map(|field| match present.get(&field.name) {
        None if field.is_needed => Some(field.text.clone()),
        Some(ty) if conflicts(field, ty) => {
            Some(format!("    // With another type than it has:\n{}", field.text))
        }
        _ => None,
    });
    let lacking: Vec<_> = lacking.collect();
    (!lacking.is_empty()).then(|| format!("// In `struct {name}`:\n{}", lacking.join("\n")))
}

/// A type of the user's own choosing never does, and nor does another size of number.
fn conflicts(field: &Field, present: &syn::Type) -> bool {
    let Some(mut last) = last_name(present) else { return false };
    if last.ident == "Option" && field.is_plain {
        return true;
    }
    if let (syn::PathArguments::AngleBracketed(arguments), false) =
        (&last.arguments, field.is_plain)
    {
        let Some(syn::GenericArgument::Type(inner)) = arguments.args.first() else { return false };
        last = last_name(inner).unwrap_or(last);
    }
    let family = |name: &str| match name {
        "bool" => Some("bool"),
        "Text" => Some("text"),
        "f32" | "f64" => Some("real"),
        _ => {
            name.strip_prefix(['i', 'u']).and_then(|bits| bits.parse::<u8>().ok()).map(|_| "whole")
        }
    };
    let wanted = field.ty.as_ref().map(Type::to_string).and_then(|name| family(&name));
    wanted.zip(family(&last.ident.to_string())).is_some_and(|(wanted, present)| wanted != present)
}

fn last_name(ty: &syn::Type) -> Option<&syn::PathSegment> {
    if let syn::Type::Path(path) = ty { path.path.segments.last() } else { None }
}
