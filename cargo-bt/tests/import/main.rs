//! `cargo bt import`, run as a user runs it.

mod again;
mod differences;
mod errors;
mod files;
mod output;
mod traces;
mod users;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Output {
    is_success: bool,
    messages: String,
    errors: String,
}

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/cases")
}

/// Shared by the tests that build a crate.
fn crates_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("import-target")
}

/// The blocks of code on a page of the manual.
fn manual(page: &str, language: &str) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../docs/{page}.md"));
    let page = fs::read_to_string(path).unwrap();
    let opening = format!("```{language}\n");
    page.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

fn import_in(folder: &Path, arguments: &[&str], out: &Path) -> Output {
    run(Command::new(env!("CARGO_BIN_EXE_cargo-bt")), folder, arguments, out)
}

fn run(mut command: Command, folder: &Path, arguments: &[&str], out: &Path) -> Output {
    command.args(["bt", "import"]).args(arguments).arg("--out").arg(out).current_dir(folder);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        is_success: output.status.success(),
        messages: text(output.stdout),
        errors: text(output.stderr),
    }
}

/// An empty folder. It is in no package, so that an import need not ask Cargo for the edition.
struct Folder(PathBuf);

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap().keep())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// Imports `tree.xml` into `out`. Unlike `import_in` it does without rustfmt, which takes most
    /// of an import's time.
    fn import(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
        if cfg!(unix) {
            command.env("RUSTFMT", cases().join("../lazy-rustfmt"));
        }
        run(command, &self.0, &[&["tree.xml"], arguments].concat(), Path::new("out"))
    }
}

/// Copies `tree.xml`, and the module `out` that 7e5a319 made of it, from a sample into `folder`.
fn first_release(sample: &str, folder: &Path) {
    let sample = cases().join("../first_release").join(sample);
    fs::create_dir_all(folder.join("out")).unwrap();
    fs::copy(sample.join("tree.xml"), folder.join("tree.xml")).unwrap();
    for name in ["mod", "context", "nodes", "types", "ports", "trees"] {
        fs::copy(sample.join(format!("{name}.rs.in")), folder.join(format!("out/{name}.rs")))
            .unwrap();
    }
}

fn file(contents: &str) -> String {
    format!("<root BTCPP_format=\"4\">\n{contents}\n</root>")
}

/// A file whose one tree has `body`, on line 3.
fn tree(body: &str) -> String {
    file(&format!("<BehaviorTree ID=\"Main\">\n{body}\n</BehaviorTree>"))
}

/// A file whose one tree has `body`, on line 2.
fn modelled(body: &str, models: &str) -> String {
    file(&format!(
        "<BehaviorTree ID=\"Main\">{body}</BehaviorTree><TreeNodesModel>{models}</TreeNodesModel>"
    ))
}

fn imported(xml: &str) -> (Folder, Output) {
    let folder = Folder::new();
    folder.write("tree.xml", xml);
    let output = folder.import(&[]);
    assert!(output.is_success, "{}", output.errors);
    (folder, output)
}

/// Compares without regard to layout.
#[track_caller]
fn assert_has(text: &str, part: &str) {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>().replace(",}", "}");
    assert!(squeezed(text).contains(&squeezed(part)), "`{part}` is not in:\n{text}");
}
