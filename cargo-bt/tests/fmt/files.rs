//! Which files change, and what is said about those that cannot.

use crate::Project;

pub const MESSY: &str = "fn  untouched( ) {}\nbt!{tree T for R{Action(|r|r.go())}}\n";
pub const TIDY: &str = "fn  untouched( ) {}\nbt! { tree T for R { Action(|r| r.go()) } }\n";

#[test]
fn check_lists_the_files_and_changes_none() {
    let project = Project::new(&[("messy.rs", MESSY), ("tidy.rs", TIDY)]);
    let outcome = project.fmt(&["--check", "messy.rs", "tidy.rs"]);
    assert!(!outcome.succeeded);
    assert_eq!(outcome.stdout, "messy.rs:2: this tree is not formatted\n");
    assert_eq!(project.read("messy.rs"), MESSY);
    assert!(project.fmt(&["--check", "tidy.rs"]).succeeded);
}

#[test]
fn without_files_it_formats_the_package_or_from_the_root_the_workspace() {
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2021'\n");
    let (first, second) = (package("first"), package("second"));
    let files = [
        "first/src/lib.rs",
        "first/examples/deep/main.rs",
        "second/src/lib.rs",
        "first/target/generated.rs",
        "first/.hidden/lib.rs",
        "first/other/lib.rs",
    ];
    let manifests = [
        ("Cargo.toml", "[workspace]\nmembers = ['first', 'second']"),
        ("first/Cargo.toml", &first),
        ("second/Cargo.toml", &second),
        ("first/other/Cargo.toml", ""),
        ("first/src/no_tree.rs", "not ( Rust"),
    ];
    let project = Project::new(&[&manifests[..], &files.map(|file| (file, MESSY))].concat());
    let are_tidy = || files.map(|file| project.read(file) == TIDY);
    assert!(project.fmt_in("first/src", &[], "").succeeded);
    assert_eq!(are_tidy(), [true, true, false, false, false, false]);
    assert!(project.fmt(&[]).succeeded);
    assert_eq!(are_tidy(), [true, true, true, false, false, false]);
}

#[test]
fn the_edition_is_the_packages() {
    let project = Project::new(&[
        ("Cargo.toml", "[package]\nname = 'old'\nedition = '2021'\n[workspace]"),
        ("src/lib.rs", "bt! { tree T for R { Action(|gen|gen.go()) } }"),
    ]);
    assert!(project.fmt(&["src/lib.rs"]).succeeded);
    assert!(project.read("src/lib.rs").contains("|gen| gen.go()"));
}

#[test]
fn a_file_that_does_not_parse_stays_and_its_line_is_named() {
    let deep = format!("const A: u8 = {}1{};", "(".repeat(20_000), ")".repeat(20_000));
    let cases = [
        ("bt! { for R {\nAction(\"open) } }", 4, "not closed"),
        ("bt! { for R { Sequence {\nAction(a)\nAction(b) } } }", 5, "add a comma"),
        ("bt! { for R { Action(\n|r| r.go(),\non_halted = |r| r.,\n) } }", 5, "unexpected token"),
        ("bt! { for R { Switch(f) {\n_ => A,\n1 + => B } } }", 5, "expected"),
        ("bt! { for R { SubTree(bt! { for R {\nAction(1 +) } }) } }", 4, "expected expression"),
        ("\nbt! {}", 4, "a tree starts with"),
        ("fn f() {\nlet = 1; }", 4, "expected"),
        ("\nfn f()", 4, "unexpected end"),
        (&deep, 3, "too deeply"),
    ];
    for (mistake, line, words) in cases {
        let broken = format!("{MESSY}{mistake}");
        let project = Project::new(&[("broken.rs", &broken), ("messy.rs", MESSY)]);
        let outcome = project.fmt(&["broken.rs", "messy.rs"]);
        let message = &outcome.stderr;
        assert!(message.starts_with(&format!("error: broken.rs:{line}: ")), "{words}: {message}");
        assert!(message.contains(words) && !outcome.succeeded, "{message}");
        assert_eq!([project.read("broken.rs"), project.read("messy.rs")], [&broken, TIDY]);
    }
}

#[test]
fn an_editor_gets_no_output_from_a_mistake() {
    let outcome = Project::new(&[]).fmt_in(".", &["-"], "bt! { for R }");
    assert!(!outcome.succeeded && outcome.stdout.is_empty());
    assert!(outcome.stderr.starts_with("error: <stdin>:1: "), "{}", outcome.stderr);
}

#[test]
fn a_missing_file_is_named() {
    let outcome = Project::new(&[]).fmt(&["gone.rs"]);
    assert!(!outcome.succeeded && outcome.stderr.starts_with("error: gone.rs: cannot read it"));
}
