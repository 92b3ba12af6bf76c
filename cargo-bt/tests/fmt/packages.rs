//! Without files, it formats those that `cargo fmt` does.

use std::fs;
use std::process::Command;

use crate::Project;

/// Both formatters have something to do.
const MESSY: &str = "fn  f() {}\nbt!{tree T for R{A}}\n";

fn package(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}\n")
}

/// The names of the `sources` that it changes, which must be those that `cargo fmt` changes.
#[track_caller]
fn changed(
    manifests: &[(&str, &str)],
    sources: &[(&str, &str)],
    directory: &str,
    arguments: &[&str],
) -> String {
    let project = Project::new(manifests);
    for (name, start) in sources {
        let path = project.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{start}\n{MESSY}")).unwrap();
    }
    let with = |text| {
        let names = sources.iter().map(|(name, _)| *name);
        names.filter(|name| project.read(name).contains(text)).collect::<Vec<_>>().join(" ")
    };
    let outcome = project.fmt_in(directory, arguments, "");
    assert!(outcome.succeeded, "{}", outcome.stderr);
    let ours = with("bt! { tree T for R { A } }");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("fmt").args(arguments).current_dir(project.0.join(directory));
    assert!(cargo.status().unwrap().success());
    assert_eq!(ours, with("fn f()"));
    ours
}

#[test]
fn it_follows_modules_and_heeds_their_attributes() {
    let root = r#"
        #[path = "../shared/far.rs"] mod far;
        mod inline { mod deep; }
        #[cfg_attr(windows, path = "windows.rs")] mod system;
        cfg_if::cfg_if! { if #[cfg(any())] { mod chosen; } }
        #[rustfmt::skip] mod skipped;
        #[cfg_attr(rustfmt, rustfmt::skip)] mod hidden;
        mod inner;
    "#;
    let sources = [
        ("code/lib.rs", root),
        ("shared/far.rs", ""),
        ("code/inline/deep.rs", ""),
        ("code/windows.rs", ""),
        ("code/system.rs", ""),
        ("code/chosen.rs", ""),
        ("app/build.rs", ""),
        ("app/examples/demo/main.rs", ""),
        ("code/skipped.rs", ""),
        ("code/hidden.rs", ""),
        ("code/inner.rs", "#![cfg_attr(rustfmt, rustfmt::skip)]"),
        ("app/src/orphan.rs", ""),
    ];
    let manifest = package("app", "[lib]\npath = '../code/lib.rs'\n[workspace]");
    let reached: Vec<_> = sources[..8].iter().map(|(name, _)| *name).collect();
    assert_eq!(changed(&[("app/Cargo.toml", &manifest)], &sources, "app", &[]), reached.join(" "));
}

#[test]
fn packages_are_chosen_by_the_options_of_cargo_fmt() {
    let top = package("top", "[workspace]\nmembers = ['one', 'two']\nexclude = ['far']");
    let one = package("one", "[dependencies]\nfar = { path = '../far' }");
    let (two, far) = (package("two", ""), package("far", "[workspace]"));
    let manifests = [
        ("Cargo.toml", &*top),
        ("one/Cargo.toml", &one),
        ("two/Cargo.toml", &two),
        ("far/Cargo.toml", &far),
    ];
    let sources =
        ["src/lib.rs", "one/src/lib.rs", "two/src/lib.rs", "far/src/lib.rs"].map(|name| (name, ""));
    let cases: [(_, &[_], _); 6] = [
        (".", &[], "src one two"),
        ("one", &[], "one"),
        ("one", &["-p", "two", "-p", "top"], "src two"),
        ("two", &["--all"], "src one two far"),
        ("far", &["--manifest-path", "../two/Cargo.toml"], "two"),
        (".", &["--manifest-path", "Cargo.toml"], "src"),
    ];
    for (directory, arguments, expected) in cases {
        let files = changed(&manifests, &sources, directory, arguments);
        assert_eq!(files.replace("/src/lib.rs", "").replace("/lib.rs", ""), expected);
    }
}

fn one_package(lib: &str, other: (&str, &str)) -> Project {
    Project::new(&[("Cargo.toml", &package("app", "[workspace]")), ("src/lib.rs", lib), other])
}

#[test]
fn rustfmts_options_follow_two_dashes() {
    let project = one_package(MESSY, ("style/rustfmt.toml", "max_width = 22"));
    let outcome = project.fmt_in("src", &["--all", "--", "--check"], "");
    assert!(!outcome.succeeded && project.read("src/lib.rs") == MESSY);
    assert_eq!(outcome.stdout, "lib.rs:2: this tree is not formatted\n");
    assert!(project.fmt(&["--", "--config-path", "style", "--config", "tab_spaces=1"]).succeeded);
    assert!(project.read("src/lib.rs").ends_with("bt! {\n tree T for R { A }\n}\n"));
    assert!(project.fmt(&["--", "--emit=stdout"]).stderr.contains("unexpected argument '--emit'"));
    assert!(project.fmt(&["-p", "gone"]).stderr.contains("no package `gone`"));
}

#[test]
fn a_crate_that_does_not_parse_stays_and_fails_the_check() {
    let lib = format!("mod broken;\n{MESSY}");
    let project = one_package(&lib, ("src/broken.rs", "\nfn f( {}"));
    for arguments in [&[][..], &["--check"]] {
        let outcome = project.fmt(arguments);
        assert!(!outcome.succeeded && outcome.stderr.contains("broken.rs:2"), "{}", outcome.stderr);
        assert_eq!(project.read("src/lib.rs"), lib);
    }
}
