//! Which crates to format, and in which edition a file is written.

use std::collections::{BTreeMap, HashMap};
use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use cargo_metadata::{Edition, Error, Metadata, MetadataCommand, Package};

/// For a file outside any package.
pub const LATEST_EDITION: Edition = Edition::E2024;

/// The packages to format, chosen as for `cargo fmt`.
#[derive(Default, PartialEq, clap::Args)]
pub struct Selection {
    /// Format these members of the workspace
    #[arg(short, long = "package", value_name = "PACKAGE", num_args = 1..)]
    packages: Vec<String>,
    /// Format the whole workspace, and the dependencies that it has by path
    #[arg(long, visible_alias = "workspace")]
    all: bool,
    /// The Cargo.toml of the package or workspace [default: the nearest]
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

impl Selection {
    /// The first file of every target, with its edition.
    pub fn crate_roots(&self) -> Result<BTreeMap<PathBuf, Edition>> {
        let targets = self.select()?.into_iter().flat_map(|package| package.targets);
        Ok(targets.map(|target| (target.src_path.into(), target.edition)).collect())
    }

    fn select(&self) -> Result<Vec<Package>> {
        let manifest = match &self.manifest_path {
            Some(path) => path.clone(),
            None => nearest_manifest(&env::current_dir()?)
                .context("no Cargo.toml here or above; name the files to format")?,
        };
        let workspace = metadata(&manifest)?;
        if self.all {
            return with_path_dependencies(workspace.packages);
        }
        if !self.packages.is_empty() {
            let member = |name: &String| {
                let found = workspace.packages.iter().find(|package| package.name == *name);
                found.cloned().with_context(|| format!("the workspace has no package `{name}`"))
            };
            return self.packages.iter().map(member).collect();
        }
        let is_at_root = self.manifest_path.is_none()
            && is_same(&manifest, workspace.workspace_root.join("Cargo.toml"));
        Ok(match package_of(&manifest, &workspace) {
            Some(package) if !is_at_root => vec![package.clone()],
            _ => workspace.packages,
        })
    }
}

/// Adds those dependencies, and the rest of their workspaces.
fn with_path_dependencies(mut packages: Vec<Package>) -> Result<Vec<Package>> {
    let mut next = 0;
    while let Some(package) = packages.get(next) {
        let paths = package.dependencies.iter().filter_map(|dependency| dependency.path.as_ref());
        let manifests: Vec<_> = paths.map(|path| path.join("Cargo.toml")).collect();
        for manifest in manifests {
            if manifest.exists() && packages.iter().all(|known| known.manifest_path != manifest) {
                packages.extend(metadata(manifest.as_std_path())?.packages);
            }
        }
        next += 1;
    }
    Ok(packages)
}

/// The directory that `place` is, or is in, or else the nearest above it that exists.
pub fn nearest_directory(place: &Path) -> Result<PathBuf> {
    let place = path::absolute(place)?;
    let directory = place.ancestors().find(|path| path.is_dir());
    Ok(directory.context("it is in no directory")?.canonicalize()?)
}

/// Asks Cargo once for each package.
#[derive(Default)]
pub struct Editions(HashMap<PathBuf, Edition>);

impl Editions {
    /// Fails if Cargo cannot read the package around `directory`.
    pub fn at(&mut self, directory: &Path) -> Result<Edition> {
        let Some(manifest) = nearest_manifest(directory) else { return Ok(LATEST_EDITION) };
        if let Some(edition) = self.0.get(&manifest) {
            return Ok(*edition);
        }
        let workspace = metadata(&manifest)?;
        // Some editors run their formatter at the root of a workspace, which may be no package.
        let newest = workspace.packages.iter().map(|package| package.edition).max();
        let own = package_of(&manifest, &workspace).map(|package| package.edition);
        Ok(*self.0.entry(manifest).or_insert(own.or(newest).unwrap_or(LATEST_EDITION)))
    }
}

fn nearest_manifest(directory: &Path) -> Option<PathBuf> {
    directory.ancestors().map(|path| path.join("Cargo.toml")).find(|path| path.is_file())
}

fn package_of<'a>(manifest: &Path, workspace: &'a Metadata) -> Option<&'a Package> {
    workspace.packages.iter().find(|package| is_same(manifest, &package.manifest_path))
}

fn is_same(one: &Path, other: impl AsRef<Path>) -> bool {
    one.canonicalize().ok() == other.as_ref().canonicalize().ok()
}

fn metadata(manifest: &Path) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    command.manifest_path(manifest).no_deps().other_options(["--offline".to_owned()]);
    command.exec().map_err(|error| match error {
        Error::CargoMetadata { stderr } => {
            anyhow!("cargo cannot read the package:\n{}", stderr.trim())
        }
        error => anyhow!("cannot ask cargo: {error}"),
    })
}
