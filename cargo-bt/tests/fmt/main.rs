//! `cargo bt fmt`, as users run it.

mod editor;
mod files;
mod layout;
mod packages;
mod properties;
mod writing;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A directory of one test's own, with these files and rustfmt's default style.
struct Project(PathBuf);

struct Outcome {
    succeeded: bool,
    stdout: String,
    stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { succeeded: output.status.success(), stdout, stderr }
    }
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let project = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("fmt").join(test));
        fs::remove_dir_all(&project.0).ok();
        let defaults = [("rustfmt.toml", "")];
        for (name, text) in defaults.iter().chain(files) {
            let path = project.0.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        project
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn fmt_in(&self, directory: &str, arguments: &[&str], input: &str) -> Outcome {
        let stdin = self.0.join("input");
        fs::write(&stdin, input).unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_cargo-bt"))
            .args(["bt", "fmt"])
            .args(arguments)
            .current_dir(self.0.join(directory))
            .stdin(File::open(stdin).unwrap())
            .output()
            .unwrap();
        output.into()
    }

    fn fmt(&self, arguments: &[&str]) -> Outcome {
        self.fmt_in(".", arguments, "")
    }
}

/// Through standard input, with `settings` in rustfmt.toml.
#[track_caller]
fn formatted(settings: &str, text: &str) -> String {
    let outcome = Project::new(&[("rustfmt.toml", settings)]).fmt_in(".", &["-"], text);
    assert!(outcome.succeeded, "{}", outcome.stderr);
    outcome.stdout
}
