//! Finds the trees and node models: in the file, in its includes and under `--search`.

mod format;
mod model;
mod xml;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context as _, Result, ensure};
use walkdir::WalkDir;

use super::report::{Place, Report};
pub use format::Format;
pub use model::{Direction, Model, PortModel};
pub use xml::Element;

const MAX_INCLUDE_DEPTH: usize = 64;

/// A `<BehaviorTree>`.
#[derive(Debug)]
pub struct Definition {
    pub id: String,
    pub element: Rc<Element>,
    /// `None` if its file does not tell.
    pub format: Option<Format>,
    /// Those at the top of its file, if it is the first tree there, and its own.
    pub comments: Vec<String>,
}

/// What a file and its includes define.
#[derive(Default)]
struct Contents {
    trees: BTreeMap<String, Rc<Definition>>,
    models: BTreeMap<String, Rc<Model>>,
    /// The file's own trees, or those of its includes if it has none, as a project has not.
    offered: Vec<String>,
    main: Option<String>,
    /// The file's, or else that of an include.
    format: Option<Format>,
}

impl Contents {
    /// Of two with one ID, version 4 keeps the later, and version 3 the earlier.
    fn add(&mut self, tree: &Rc<Definition>, format: Option<Format>, report: &mut Report) {
        let kept = self.trees.entry(tree.id.clone()).or_insert_with(|| Rc::clone(tree));
        if !kept.element.means(&tree.element) {
            let is_four = [format, tree.format, kept.format].contains(&Some(Format::Four));
            let unused =
                if is_four { std::mem::replace(kept, Rc::clone(tree)) } else { Rc::clone(tree) };
            let note = "another tree has this ID and is used instead, as in BehaviorTree.CPP";
            report.note(&unused.element.place, note);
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
            format: loaded.format,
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

    pub fn format(&self) -> Option<Format> {
        self.contents.format
    }

    pub fn model_ids(&self) -> impl Iterator<Item = &str> {
        self.contents.models.keys().map(String::as_str)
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
            for (id, tree) in &found.trees {
                if !self.is_loaded(id) {
                    self.contents.trees.insert(id.clone(), Rc::clone(tree));
                    let model = found.models.get(id).map(|model| (id.clone(), Rc::clone(model)));
                    self.contents.models.extend(model);
                }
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
            report
                .note(place, "`--search` finds several trees with this ID, and takes the nearest");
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
                .note(&stray.place, "what follows `</root>` is left out, as BehaviorTree.CPP does");
        }

        let format = format::of(root)?;
        let mut contents = Contents { format, ..Contents::default() };
        self.loading.push(whole.clone());
        for include in root.tagged("include") {
            let included = self.load(&self.included_path(include)?, report)?;
            included.trees.values().for_each(|tree| contents.add(tree, format, report));
            contents.format = contents.format.or(included.format);
            contents.models.extend(included.models.clone());
            contents.offered.extend(included.trees.keys().cloned());
        }
        self.loading.pop();

        let own = definitions(root, &document, format)?;
        if !own.is_empty() {
            contents.offered = own.iter().map(|tree| tree.id.clone()).collect();
        }
        for tree in own {
            contents.add(&Rc::new(tree), format, report);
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
            None => {
                // From a text, BehaviorTree.CPP starts at the working directory. That is most
                // likely this one, or one above the file.
                let folder = place.file.parent().unwrap_or(Path::new(""));
                let whole = place.file.canonicalize()?;
                let starts = [folder, Path::new("")].into_iter().chain(whole.ancestors().skip(2));
                let mut paths = starts.map(|start| start.join(&relative));
                paths.find(|path| path.is_file()).unwrap_or_else(|| folder.join(&relative))
            }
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

fn definitions(
    root: &Element,
    document: &Element,
    format: Option<Format>,
) -> Result<Vec<Definition>> {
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
