//! Finds the trees and node models: in the file, in its includes and under `--search`.

mod model;
mod xml;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context as _, Result, ensure};
use walkdir::WalkDir;

use super::report::{Place, Report};
pub use model::{Direction, Model, PortModel};
pub use xml::Element;

const MAX_INCLUDE_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Three,
    Four,
    /// Format 4 brought the attribute, so this is read as 3.
    Unstated,
}

/// A `<BehaviorTree>`.
#[derive(Debug)]
pub struct Definition {
    pub id: String,
    pub element: Rc<Element>,
    pub format: Format,
    /// Those at the top of its file, if it is the first tree there, and its own.
    pub comments: Vec<String>,
}

/// What a file and its includes define. Of two with one ID, the later stays.
#[derive(Default)]
struct Contents {
    trees: BTreeMap<String, Rc<Definition>>,
    models: BTreeMap<String, Rc<Model>>,
    /// The file's own trees, or those of its includes if it has none, as a project has not.
    offered: Vec<String>,
    main: Option<String>,
}

impl Contents {
    fn add(&mut self, tree: &Rc<Definition>, report: &mut Report) {
        let earlier = self.trees.insert(tree.id.clone(), Rc::clone(tree));
        if let Some(earlier) = earlier.filter(|earlier| !earlier.element.means(&tree.element)) {
            let (id, other) = (&tree.id, earlier.element.place.short());
            report.warn(&tree.element.place, format!("this `{id}` replaces the one at {other}"));
        }
    }
}

/// A tree under `--search`.
struct Candidate {
    /// How many folders its path shares with that of the imported file.
    nearness: usize,
    element: Rc<Element>,
}

pub struct Library {
    pub place: Place,
    contents: Contents,
    files: Files,
    candidates: HashMap<String, Vec<Candidate>>,
    /// Why files under `--search` were passed over.
    unreadable: Vec<anyhow::Error>,
}

impl Library {
    pub fn open(file: &Path, search: &[PathBuf], report: &mut Report) -> Result<Self> {
        let mut files = Files { search: search.to_vec(), ..Files::default() };
        let loaded = files.load(file, report)?;
        let contents = Contents {
            trees: loaded.trees.clone(),
            models: loaded.models.clone(),
            offered: loaded.offered.clone(),
            main: loaded.main.clone(),
        };
        let place = Place { file: file.into(), line: 1, offset: 0 };
        let (candidates, unreadable) = Default::default();
        let mut library = Self { place, contents, files, candidates, unreadable };
        library.search(&file.canonicalize()?, search)?;
        Ok(library)
    }

    /// The file's `main_tree_to_execute`.
    pub fn main(&self) -> Option<&str> {
        self.contents.main.as_deref()
    }

    /// All that were loaded.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files.loaded.keys().cloned().collect()
    }

    pub fn offered(&self) -> &[String] {
        &self.contents.offered
    }

    pub fn model(&self, id: &str) -> Option<Rc<Model>> {
        self.contents.models.get(id).cloned()
    }

    pub fn is_loaded(&self, id: &str) -> bool {
        self.contents.trees.contains_key(id)
    }

    /// The tree that is asked for at `place`.
    pub fn tree(&mut self, id: &str, place: &Place, report: &mut Report) -> Result<Rc<Definition>> {
        if let Some(path) = self.file_with(id, place, report)? {
            let found = self.files.load(&path, report)?;
            self.contents.trees.extend(found.trees.get(id).map(|t| (id.to_owned(), Rc::clone(t))));
            self.contents
                .models
                .extend(found.models.get(id).map(|m| (id.to_owned(), Rc::clone(m))));
            for (id, tree) in &found.trees {
                self.contents.trees.entry(id.clone()).or_insert_with(|| Rc::clone(tree));
            }
        }
        self.contents.trees.get(id).cloned().ok_or_else(|| {
            let known: Vec<_> = self.contents.trees.keys().take(8).map(String::as_str).collect();
            let skipped =
                self.unreadable.first().map(|e| format!("; the search passed over {e:#}"));
            place.error(format!(
                "no tree has the ID `{id}` (there are: {}); `<include>` its file, or name its \
                 folder with `--search`{}",
                known.join(", "),
                skipped.unwrap_or_default(),
            ))
        })
    }

    /// The searched file with a tree that is not loaded yet.
    fn file_with(&self, id: &str, place: &Place, report: &mut Report) -> Result<Option<Rc<Path>>> {
        let candidates = self.candidates.get(id).filter(|_| !self.is_loaded(id));
        let Some((best, others)) = candidates.and_then(|all| all.split_first()) else {
            return Ok(None);
        };
        if let Some(rival) = others.iter().find(|other| !other.element.means(&best.element)) {
            let (first, second) = (&best.element.place, &rival.element.place);
            if rival.nearness == best.nearness {
                return Err(place.error(format!(
                    "`{id}` is defined differently at {first} and {second}; `<include>` the one \
                     you mean, or narrow `--search`"
                )));
            }
            let first = first.short();
            report.warn(
                place,
                format!("several trees are called `{id}`; this is the nearest, {first}"),
            );
        }
        Ok(Some(Rc::clone(&best.element.place.file)))
    }

    fn search(&mut self, origin: &Path, folders: &[PathBuf]) -> Result<()> {
        let mut paths = Vec::new();
        for folder in folders {
            ensure!(folder.is_dir(), "`--search {}` names no folder", folder.display());
            let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
            for path in entries.into_iter().flatten().map(walkdir::DirEntry::into_path) {
                let kind = path.extension().unwrap_or_default().to_ascii_lowercase();
                if (kind == "xml" || kind == "btproj") && path.is_file() {
                    let whole = path.canonicalize()?;
                    let shared = whole.iter().zip(origin).take_while(|(a, b)| a == b).count();
                    paths.push((shared, path));
                }
            }
        }
        paths.sort_by_key(|(nearness, _)| std::cmp::Reverse(*nearness));
        for (nearness, path) in paths {
            let document = match xml::read(&path) {
                Ok(document) => document,
                Err(error) => {
                    self.unreadable.push(error);
                    continue;
                }
            };
            let Some(root) = document.tagged("root").next() else { continue };
            // A subtree's model changes what it does, so it comes only with its own file.
            for (id, model) in models(root).filter(|(_, model)| model.tag != "SubTree") {
                self.contents.models.entry(id).or_insert(model);
            }
            for tree in root.tagged("BehaviorTree") {
                let Some(id) = tree.get("ID") else { continue };
                let candidate = Candidate { nearness, element: Rc::clone(tree) };
                self.candidates.entry(id.to_owned()).or_default().push(candidate);
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Files {
    search: Vec<PathBuf>,
    loaded: HashMap<PathBuf, Rc<Contents>>,
    /// The chain of includes that is being loaded.
    loading: Vec<PathBuf>,
}

impl Files {
    fn load(&mut self, path: &Path, report: &mut Report) -> Result<Rc<Contents>> {
        let whole =
            path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        if let Some(contents) = self.loaded.get(&whole) {
            return Ok(Rc::clone(contents));
        }
        let document = xml::read(path)?;
        let Some(root) = document.children.first().filter(|first| first.tag == "root") else {
            return Err(document.place.error("BehaviorTree.CPP's files start with `<root>`"));
        };
        if let Some(stray) = document.children.get(1) {
            report
                .warn(&stray.place, "what follows `</root>` is left out, as BehaviorTree.CPP does");
        }

        let mut contents = Contents::default();
        self.loading.push(whole.clone());
        for include in root.tagged("include") {
            let included = self.load(&self.included_path(include)?, report)?;
            included.trees.values().for_each(|tree| contents.add(tree, report));
            contents.models.extend(included.models.clone());
            contents.offered.extend(included.trees.keys().cloned());
        }
        self.loading.pop();

        let own = definitions(root, &document)?;
        if !own.is_empty() {
            contents.offered = own.iter().map(|tree| tree.id.clone()).collect();
        }
        for tree in own {
            contents.add(&Rc::new(tree), report);
        }
        contents.models.extend(models(root));
        contents.main =
            root.get("main_tree_to_execute").filter(|id| !id.is_empty()).map(Into::into);
        let contents = Rc::new(contents);
        self.loaded.insert(whole, Rc::clone(&contents));
        Ok(contents)
    }

    fn included_path(&self, include: &Element) -> Result<PathBuf> {
        let place = &include.place;
        let written =
            include.get("path").ok_or_else(|| place.error("`<include>` needs a `path`"))?;
        let relative = PathBuf::from(written.replace('\\', "/"));
        let path = match include.get("ros_pkg").filter(|_| relative.is_relative()) {
            None => place.file.parent().unwrap_or(Path::new("")).join(relative),
            Some(package) => self.in_package(package, &relative).ok_or_else(|| {
                place.error(format!(
                    "cannot find `{written}` of the ROS package `{package}`; name a folder that \
                     holds the package with `--search`"
                ))
            })?,
        };
        let path: PathBuf = path.components().collect();
        let Some(whole) = path.canonicalize().ok().filter(|whole| whole.is_file()) else {
            return Err(place.error(format!("the included file {} is missing", path.display())));
        };
        if self.loading.contains(&whole) {
            return Err(
                place.error(format!("including `{written}` makes a cycle; remove one link"))
            );
        }
        if self.loading.len() == MAX_INCLUDE_DEPTH {
            return Err(place.error(format!("includes nest more than {MAX_INCLUDE_DEPTH} deep")));
        }
        Ok(path)
    }

    fn in_package(&self, package: &str, relative: &Path) -> Option<PathBuf> {
        let walk = |folder| WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let entries = self.search.iter().flat_map(walk).flatten();
        let packages = entries.filter(|entry| entry.file_name() == package);
        packages.map(|entry| entry.path().join(relative)).find(|path| path.is_file())
    }
}

fn definitions(root: &Element, document: &Element) -> Result<Vec<Definition>> {
    let format = match root.get("BTCPP_format") {
        None => Format::Unstated,
        Some("3") => Format::Three,
        Some("4") => Format::Four,
        Some(other) => {
            return Err(root.place.error(format!("`BTCPP_format` is `{other}`; write 3 or 4")));
        }
    };
    let includes = root.tagged("include").flat_map(|include| &include.comments);
    let ends = root.closing_comments.iter().chain(&document.closing_comments);
    let mut comments: Vec<_> = root.comments.iter().chain(includes).chain(ends).cloned().collect();
    let mut trees = Vec::new();
    for element in root.tagged("BehaviorTree") {
        let id = match element.get("ID") {
            Some(id) => id.to_owned(),
            None if root.tagged("BehaviorTree").count() == 1 => {
                root.place.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
            }
            None => return Err(element.place.error("one of several trees needs an `ID`")),
        };
        comments.extend(element.comments.iter().cloned());
        let comments = std::mem::take(&mut comments);
        trees.push(Definition { id, element: Rc::clone(element), format, comments });
    }
    Ok(trees)
}

fn models(root: &Element) -> impl Iterator<Item = (String, Rc<Model>)> {
    let elements = root.tagged("TreeNodesModel").flat_map(|models| &models.children);
    elements.filter_map(|element| Some((element.get("ID")?.into(), Rc::new(Model::new(element)))))
}
