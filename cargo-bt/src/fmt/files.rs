//! Which files a package has, and in which edition they are written.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, ensure};
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

/// For a file outside any package.
const LATEST_EDITION: &str = "2024";

/// The files that mention `bt!` in the current package or, at the root of a workspace, in all its
/// members.
pub fn of_package() -> anyhow::Result<Vec<PathBuf>> {
    let here = env::current_dir()?;
    let root =
        package_root(&here).context("no Cargo.toml here or above; name the files to format")?;
    let Workspace { root: workspace_root, members } = Workspace::around(root)?;
    let mut files = Vec::new();
    for (member, _) in members.iter().filter(|(member, _)| root == workspace_root || member == root)
    {
        let entries = WalkDir::new(member).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_foreign(entry)) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|kind| kind == "rs") && may_hold_a_tree(&path) {
                files.push(path.strip_prefix(&here).unwrap_or(&path).to_owned());
            }
        }
    }
    Ok(files)
}

/// Hidden files, build output and other packages.
fn is_foreign(entry: &DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with('.')
        || entry.depth() == 1 && entry.file_name() == "target"
        || ["CACHEDIR.TAG", "Cargo.toml"].iter().any(|sign| entry.path().join(sign).exists())
}

/// A file that cannot be read may, and is reported when its turn comes.
fn may_hold_a_tree(file: &Path) -> bool {
    let Ok(bytes) = fs::read(file) else { return !file.is_dir() };
    String::from_utf8_lossy(&bytes)
        .split("bt")
        .skip(1)
        .any(|rest| rest.trim_start().starts_with('!'))
}

/// The directory that `place` is, or is in, or else the nearest above it that exists.
pub fn nearest_directory(place: &Path) -> anyhow::Result<PathBuf> {
    let place = path::absolute(place)?;
    let directory = place.ancestors().find(|path| path.is_dir());
    Ok(fs::canonicalize(directory.context("it is in no directory")?)?)
}

fn package_root(directory: &Path) -> Option<&Path> {
    directory.ancestors().find(|path| path.join("Cargo.toml").is_file())
}

/// Asks Cargo once for each package.
#[derive(Default)]
pub struct Editions(HashMap<PathBuf, String>);

impl Editions {
    pub fn of(&mut self, directory: &Path) -> &str {
        let Some(root) = package_root(directory) else { return LATEST_EDITION };
        // An editor still formats while the manifest has a mistake.
        if !self.0.contains_key(root) {
            self.0.extend(Workspace::around(root).into_iter().flat_map(|found| found.members));
        }
        self.0.entry(root.to_owned()).or_insert_with(|| LATEST_EDITION.to_owned())
    }
}

struct Workspace {
    root: PathBuf,
    /// Their directories and editions.
    members: Vec<(PathBuf, String)>,
}

impl Workspace {
    fn around(directory: &Path) -> anyhow::Result<Self> {
        let output = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
            .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
            .current_dir(directory)
            .output()
            .context("cannot run cargo")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "cargo cannot read the package:\n{}", complaint.trim());
        let metadata: Value = serde_json::from_slice(&output.stdout)?;
        let members = metadata["packages"].as_array().into_iter().flatten().filter_map(|package| {
            let directory = Path::new(package["manifest_path"].as_str()?).parent()?;
            Some((directory.to_owned(), package["edition"].as_str()?.to_owned()))
        });
        let root = metadata["workspace_root"].as_str().unwrap_or_default().into();
        Ok(Self { root, members: members.collect() })
    }
}
