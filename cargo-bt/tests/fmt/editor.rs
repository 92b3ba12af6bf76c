//! The manual's recipe for an editor, which saves whatever a command that succeeds has printed.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::{env, iter};

use crate::{Outcome, Project};

/// Runs the recipe as rust-analyzer does: with no shell, in the directory of the file.
fn save(edition: &str, settings: &str, text: &str) -> Outcome {
    let page = include_str!("../../../docs/formatting.md");
    let recipe = page.lines().find_map(|line| line.strip_prefix(SETTING)).unwrap();
    let recipe: Vec<String> = serde_json::from_str(recipe).unwrap();

    let manifest = format!("[package]\nname = 'app'\nedition = '{edition}'\n[workspace]");
    let files = [("Cargo.toml", &*manifest), ("rustfmt.toml", settings), ("src/lib.rs", text)];
    let project = Project::new(&files);
    let ours = Path::new(env!("CARGO_BIN_EXE_cargo-bt")).parent().unwrap().to_owned();
    let others = env::var_os("PATH").unwrap();
    let output = Command::new(&recipe[0])
        .args(&recipe[1..])
        .env("PATH", env::join_paths(iter::once(ours).chain(env::split_paths(&others))).unwrap())
        // Cargo would prefer a cargo-bt that is installed there.
        .env("CARGO_HOME", project.0.join("home"))
        .current_dir(project.0.join("src"))
        .stdin(File::open(project.0.join("src/lib.rs")).unwrap())
        .output();
    assert_eq!(fs::read_to_string(project.0.join("src/lib.rs")).unwrap(), text);
    output.unwrap().into()
}

const SETTING: &str = "\"rust-analyzer.rustfmt.overrideCommand\": ";

#[track_caller]
fn saved(edition: &str, settings: &str, text: &str) -> String {
    let outcome = save(edition, settings, text);
    assert!(outcome.succeeded, "{}", outcome.stderr);
    outcome.stdout
}

#[test]
fn it_formats_the_file_and_its_trees_in_the_packages_edition() {
    assert_eq!(
        saved("2021", "", "fn  gen( ){let t=bt!{for R{Action(|gen|gen.go())}};}"),
        "fn gen() {\n    let t = bt! { for R { Action(|gen| gen.go()) } };\n}\n",
    );
    assert_eq!(saved("2015", "", "fn  async( ){}"), "fn async() {}\n");
}

#[test]
fn a_mistake_fails_at_its_line_and_prints_nothing() {
    let cases = [
        ("2024", "\nfn f( {}", "<stdin>:2"),
        ("2024", "\nfn gen() {}", "<stdin>:2"),
        ("2024", "fn a(){} fn b(){}\nbt! { for R { Action(1 +) } }", "<stdin>:2"),
        ("none", "fn f() {}", "cargo cannot read the package"),
    ];
    for (edition, text, words) in cases {
        let outcome = save(edition, "", text);
        assert!(!outcome.succeeded && outcome.stdout.is_empty(), "{text}");
        assert!(outcome.stderr.contains(words), "{}", outcome.stderr);
    }
}

#[test]
fn what_is_not_to_be_formatted_comes_back_whole() {
    let text = "fn  f( ){}\nbt!{tree T for R{A}}\n";
    assert_eq!(saved("2024", "disable_all_formatting = true", text), text);
    let skipped = format!("#![cfg_attr(rustfmt, rustfmt::skip)]\n{text}");
    assert_eq!(saved("2024", "", &skipped), skipped);
    assert_eq!(saved("2024", "", "").trim(), "");
}

#[test]
fn line_ends_follow_newline_style() {
    let unix = "fn f() {}\nbt! {\n    /// Doc.\n    tree T for R { A }\n}\n";
    let windows = &unix.replace('\n', "\r\n");
    assert_eq!(saved("2024", "", windows), *windows);
    assert_eq!(saved("2024", "newline_style = 'Windows'", unix), *windows);
    assert_eq!(saved("2024", "newline_style = 'Unix'", windows), unix);
}

#[test]
fn the_nothing_that_a_failed_rustfmt_pipes_in_is_refused() {
    let outcome = Project::new(&[]).fmt_in(".", &["-"], "");
    assert!(!outcome.succeeded && outcome.stderr.contains("--rustfmt"), "{}", outcome.stderr);
}

#[test]
fn import_writes_in_the_projects_style() {
    let xml = "<root BTCPP_format='4'><BehaviorTree ID='Main'><Wave/></BehaviorTree></root>";
    let settings = "newline_style = 'Windows'\nuse_small_heuristics = 'Off'";
    let project = Project::new(&[("rustfmt.toml", settings), ("tree.xml", xml)]);
    let mut import = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
    import.args(["bt", "import", "tree.xml", "--out", "out"]).current_dir(&project.0);
    let outcome = Outcome::from(import.output().unwrap());
    assert!(outcome.succeeded, "{}", outcome.stderr);
    for name in ["out/trees.rs", "out/nodes.rs"] {
        let text = project.read(name);
        assert!(
            text.contains("\r\n") && !text.replace("\r\n", "").contains(['\r', '\n']),
            "{name}"
        );
    }
}
