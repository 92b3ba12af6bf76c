//! Which XML a module came from, so that another file does not replace its trees unnoticed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::escape::visible;

/// The one file that every import rewrites.
pub const TREES: &str = "trees.rs";
/// Marks that file as an import's. Later releases must go on knowing it.
pub const HEADER: &str = "`cargo bt import` rewrites this file.";
/// Starts the line that gives the XML's path from the module's folder.
pub const SOURCE: &str = "// Imported from ";

/// The `trees.rs` of an earlier import.
pub struct Earlier {
    folder: PathBuf,
    text: String,
}

impl Earlier {
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(TREES);
        if !path.exists() {
            return Ok(None);
        }
        let text = fs::read_to_string(&path).unwrap_or_default();
        ensure!(
            text.contains(HEADER),
            "{} was not written by an import; move it, or choose another `--out`",
            path.display()
        );
        Ok(Some(Self { folder: folder.to_owned(), text }))
    }

    /// Whether `trees` would change it. The XML may be elsewhere on another machine.
    pub fn differs_from(&self, trees: &str) -> bool {
        let counts = |line: &&str| !line.starts_with(SOURCE);
        self.text.lines().filter(counts).ne(trees.lines().filter(counts))
    }

    /// Refuses `trees` if they come from other XML, and are no revision of the earlier ones.
    ///
    /// `files` are those that were read for them, and `is_node` tells the names of users' nodes.
    pub fn allow(
        &self,
        trees: &str,
        files: &[PathBuf],
        is_node: &dyn Fn(&str) -> bool,
    ) -> Result<()> {
        let stated = self.text.lines().find_map(|line| line.strip_prefix(SOURCE));
        let name = self.text.split('`').nth(1).unwrap_or_default();
        let found = stated.and_then(|path| self.folder.join(path).canonicalize().ok());
        let is_read = match &found {
            Some(found) => files.contains(found),
            None => files.iter().any(|file| file.file_name().is_some_and(|ours| ours == name)),
        };
        let (old_trees, new_trees) = (tree_names(&self.text), tree_names(trees));
        let nodes = |text| words(text).filter(|word| is_node(word)).collect::<BTreeSet<_>>();
        let old_nodes = nodes(&self.text);
        let is_revision =
            old_trees == new_trees && !old_nodes.is_empty() && old_nodes == nodes(trees);
        let was_renamed = stated.is_some() && found.is_none() && old_trees.is_subset(&new_trees);
        if is_read || is_revision || was_renamed {
            return Ok(());
        }
        bail!(
            "{} holds the trees of {}, which this would replace. To have both, import a file that \
             only `<include>`s the two, or give each its own `--out`. To replace them, delete {TREES}",
            self.folder.display(),
            visible(stated.unwrap_or(name)),
        )
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
}

fn tree_names(code: &str) -> BTreeSet<&str> {
    let heads = code.lines().filter_map(|line| line.trim_start().strip_prefix("pub tree "));
    heads.filter_map(|head| words(head).next()).collect()
}

/// The way to `file` from `folder`, which need not exist yet.
pub fn path_from(folder: &Path, file: &Path) -> Result<String> {
    let (folder, file) = (std::path::absolute(folder)?, file.canonicalize()?);
    let existing = folder.ancestors().find(|above| above.exists()).unwrap_or(&folder);
    let folder = existing.canonicalize()?.join(folder.strip_prefix(existing)?);
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let steps = up.chain(file.components().skip(shared));
    let steps: Vec<_> = steps.map(|step| step.as_os_str().to_string_lossy()).collect();
    Ok(visible(&steps.join("/")))
}
