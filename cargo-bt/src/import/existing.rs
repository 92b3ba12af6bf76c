//! What the user's files from an earlier import hold.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use quote::ToTokens as _;
use syn::{Attribute, Item, UseTree};
use walkdir::WalkDir;

use super::origin::TREES;
use super::types::Type;

#[derive(Default)]
pub struct Existing {
    folder: PathBuf,
    structs: HashMap<String, HashMap<String, Declared>>,
    constants: HashMap<String, Constant>,
    /// Other items, and what `use` brings in. These are taken on trust.
    names: HashSet<String>,
    /// Each trait with a type that has it.
    impls: HashSet<(String, String)>,
    /// Whether `Text` is still a `&str`.
    pub borrows_text: bool,
}

/// The type of a field.
pub struct Declared {
    /// An `Option`, or what derefs to one.
    pub is_option: bool,
    pub is_tracked: bool,
    /// That of the value, within any `Option` or port. `None` for one of the user's choosing.
    pub value: Option<Type>,
    /// The last name in its path, such as `Queue`.
    pub name: String,
}

pub struct Constant {
    pub ty: Option<Type>,
    /// It may still have the value that an import made up.
    pub is_marked_to_do: bool,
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

    pub fn knows(&self, name: &str) -> bool {
        self.names.contains(name) || self.structs.contains_key(name)
    }

    pub fn fields(&self, name: &str) -> Option<&HashMap<String, Declared>> {
        self.structs.get(name)
    }

    pub fn constant(&self, name: &str) -> Option<&Constant> {
        self.constants.get(name)
    }

    pub fn implements(&self, name_of_trait: &str, ty: &str) -> bool {
        self.impls.contains(&(name_of_trait.to_owned(), ty.to_owned()))
    }

    pub fn is_node(&self, name: &str) -> bool {
        ["Action", "Condition", "Decorator", "Control"]
            .iter()
            .any(|kind| self.implements(kind, name))
    }

    /// A module without the trait `FromText` makes its types of literals with `From`.
    pub fn parses_with_from(&self) -> bool {
        self.has("types.rs") && !self.knows("FromText")
    }

    fn note(&mut self, items: Vec<Item>) {
        for item in items {
            let name = match item {
                Item::Struct(item) => {
                    self.note_derives(&item.attrs, &item.ident);
                    let fields = item.fields.into_iter();
                    let fields =
                        fields.filter_map(|f| Some((f.ident?.to_string(), declared(&f.ty))));
                    self.structs.insert(item.ident.to_string(), fields.collect());
                    continue;
                }
                Item::Impl(item) => {
                    let implemented = item
                        .trait_
                        .and_then(|(path, _)| Some(path.segments.last()?.ident.to_string()));
                    let ty = last_name(&item.self_ty).map(|last| last.ident.to_string());
                    self.impls.extend(implemented.zip(ty));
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
                Item::Const(item) => {
                    let is_mark =
                        |it: &Attribute| it.to_token_stream().to_string().contains("TODO");
                    let is_marked_to_do = item.attrs.iter().any(is_mark);
                    let constant = Constant { ty: declared(&item.ty).value, is_marked_to_do };
                    self.constants.insert(item.ident.to_string(), constant);
                    item.ident
                }
                Item::Enum(item) => {
                    self.note_derives(&item.attrs, &item.ident);
                    item.ident
                }
                Item::ExternCrate(item) => item.ident,
                Item::Trait(item) => item.ident,
                _ => continue,
            };
            self.names.insert(name.to_string());
        }
    }

    /// Those under a `cfg_attr` count too.
    fn note_derives(&mut self, attributes: &[Attribute], ty: &syn::Ident) {
        for list in attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok()) {
            let words = list.tokens.to_string();
            let words = words.split(|c: char| !c.is_alphanumeric());
            self.impls.extend(words.map(|word| (word.to_owned(), ty.to_string())));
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

fn declared(ty: &syn::Type) -> Declared {
    let name_of = |ty| last_name(ty).map(|last| last.ident.to_string()).unwrap_or_default();
    let outer = name_of(ty);
    let inner = match last_name(ty).map(|last| &last.arguments) {
        Some(syn::PathArguments::AngleBracketed(arguments))
            if ["Option", "Tracked", "Input", "Output", "InOut", "Port"]
                .contains(&outer.as_str()) =>
        {
            match arguments.args.first() {
                Some(syn::GenericArgument::Type(inner)) => inner,
                _ => ty,
            }
        }
        _ => ty,
    };
    let name = name_of(inner);
    let is_tracked = outer == "Tracked";
    Declared {
        is_option: is_tracked || outer == "Option",
        is_tracked,
        value: Type::from_rust(&name),
        name,
    }
}

fn last_name(ty: &syn::Type) -> Option<&syn::PathSegment> {
    if let syn::Type::Path(path) = ty { path.path.segments.last() } else { None }
}
