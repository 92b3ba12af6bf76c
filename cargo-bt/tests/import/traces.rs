//! Imports each case, fills in its stubs, and holds it to what BehaviorTree.CPP did.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::{cases, import_in};

#[test]
#[ignore = "builds a crate; `.ci/import` runs it"]
fn imported_trees_do_what_behaviortree_cpp_did() {
    let traces = env::var_os("BT_IMPORT_TRACES").map_or_else(cases, PathBuf::from);
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("import-traces");
    let source = package.join("src");
    let _ = fs::remove_dir_all(&source);

    let (mut modules, mut replays) = (String::new(), String::new());
    let mut paths: Vec<_> =
        fs::read_dir(&traces).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|kind| kind == "trace"));
    paths.sort();
    assert!(!paths.is_empty());
    for path in &paths {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let trace = fs::read_to_string(path).unwrap();
        let arguments: Vec<_> = trace.lines().next().unwrap().split('\t').skip(1).collect();
        let output = import_in(&traces, &arguments, &source.join(name));
        assert!(output.is_success, "{}", output.errors);
        fill_in(&source.join(name));

        let roots = output.messages.lines().find_map(|line| line.strip_prefix("Trees to tick: "));
        let mut arms = String::new();
        for root in roots.unwrap().trim_end_matches('.').split(", ") {
            write!(arms, "{root:?} => root!({name}::{root}),").unwrap();
        }
        writeln!(modules, "mod {name};").unwrap();
        let replay = format!(
            "replay::replay({:?}, |name| match name {{ {arms} _ => unreachable!() }})",
            path.to_str().unwrap()
        );
        writeln!(replays, "({name:?}, || {replay}),").unwrap();
    }

    let main = include_str!("replayer/main.rs.in")
        .replace("MODULES", &modules)
        .replace("REPLAYS", &replays);
    fs::write(source.join("main.rs"), main).unwrap();
    fs::write(source.join("replay.rs"), include_str!("replayer/replay.rs")).unwrap();
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let manifest =
        include_str!("replayer/Cargo.toml.in").replace("WORKSPACE", workspace.to_str().unwrap());
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(workspace.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    let status = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--offline"])
        .env("CARGO_TARGET_DIR", super::crates_target())
        .current_dir(package)
        .status();
    assert!(status.unwrap().success());
}

/// Puts the macros of `replay.rs` to work on the module's nodes, keys and placeholders.
fn fill_in(module: &Path) {
    let edit = |file: &str, change: &dyn Fn(&str) -> String| {
        let path = module.join(file);
        fs::write(&path, change(&fs::read_to_string(&path).unwrap())).unwrap();
    };
    edit("nodes.rs", &script_nodes);
    edit("types.rs", &|text| {
        let names =
            text.lines().filter_map(|line| line.strip_prefix("pub struct ")?.split('(').next());
        names.fold(text.to_owned(), |text, name| match name {
            "Tracked<T> {" => text + "tracked!();\n",
            _ => format!("{text}placeholder!({name});\n"),
        })
    });
    edit("context.rs", &|text| {
        let (mut keys, mut doc) = (String::new(), String::new());
        for line in text.lines() {
            let Some((key, _)) = field(line) else {
                doc += line.strip_prefix("    ///").unwrap_or_default();
                continue;
            };
            if doc.starts_with(" The key `") && !doc.contains("` of the subtree `") {
                write!(keys, "{key} ").unwrap();
            }
            doc.clear();
        }
        format!("{text}board!({keys});\n")
    });
}

fn script_nodes(text: &str) -> String {
    let (mut scripted, mut declaration) = (String::new(), String::new());
    for item in text.split_inclusive("\n}\n").flat_map(|item| item.split_inclusive(" {}\n")) {
        if let Some(head) = item.lines().find_map(|line| line.strip_prefix("pub struct ")) {
            let mut words =
                head.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let name = words.next().unwrap();
            let ports_but = |direction| {
                let ports =
                    item.lines().filter_map(field).filter(|(_, ty)| !ty.starts_with(direction));
                ports.map(|(name, _)| name).collect::<Vec<_>>().join(" ")
            };
            let generics = words.collect::<Vec<_>>().join(" ");
            declaration =
                format!("{name} [{generics}] [{}] [{}]", ports_but("Output"), ports_but("Input"));
        }
        match item.split_once("<Context> for ") {
            Some((head, _)) => {
                let kind = head.rsplit(' ').next().unwrap();
                writeln!(scripted, "scripted!({kind} {declaration});").unwrap();
            }
            None => scripted += item,
        }
    }
    scripted
}

fn field(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("    pub ")?.split_once(": ")
}
