//! Builds a `no_std` library of imported modules as users finish them, and runs its tests.

use std::fmt::Write as _;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::{cases, first_release, import_in, manual};

#[test]
#[ignore = "builds a crate; `.ci/import` runs it"]
fn modules_pass_clippy_and_the_recipes_of_the_manual_work() {
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("import-users");
    let source = package.join("src");
    let _ = fs::remove_dir_all(&source);
    fs::create_dir_all(&source).unwrap();
    let import = |folder: &Path, arguments: &[&str], module: &str| {
        let output = import_in(folder, arguments, &source.join(module));
        assert!(
            output.is_success && !output.messages.contains("lacks"),
            "{}{}",
            output.errors,
            output.messages
        );
    };
    let edit = |file: &str, old: &str, new: &str| {
        let text = fs::read_to_string(source.join(file)).unwrap();
        let (start, _) = text.split_once(old).unwrap_or_else(|| panic!("{file} lacks `{old}`"));
        fs::write(source.join(file), format!("{start}{new}")).unwrap();
    };
    let mut library = include_str!("users/lib.rs.in").to_owned();

    // Between them, these have every helper.
    for case in ["values", "format_3", "signals", "types", "halting"] {
        import(&cases(), &[&format!("{case}.xml"), "--derive"], &format!("case_{case}"));
        writeln!(library, "pub mod case_{case};").unwrap();
    }
    import(&cases(), &["halting.xml", "--derive", "--check"], "case_halting");
    first_release("unchanged", &source.join("old"));
    import(&source.join("old"), &["tree.xml"], "old/out");

    fs::write(source.join("list.xml"), include_str!("users/list.xml")).unwrap();
    import(&source, &["list.xml", "--accept", "catch-on-halt"], "list");
    edit("list/types.rs", "/// Placeholder.", include_str!("users/list_types.rs.in"));

    let [xml, rust] = ["xml", "rust,ignore"].map(|language| manual("importing", language));
    fs::write(source.join("heater.xml"), &xml[0]).unwrap();
    import(&source, &["heater.xml", "--derive"], "heater");
    let recipe = |start: &str| rust.iter().find(|block| block.starts_with(start)).unwrap();
    edit("heater/nodes.rs", "impl Action", recipe("impl Action<Context> for Heat"));
    for (name, start) in [("proof", "use bt_check"), ("slow_cancellation", "use bt_core")] {
        writeln!(library, "#[test]\nfn {name}() {{\n{}}}", recipe(start)).unwrap();
    }

    fs::write(source.join("lib.rs"), library).unwrap();
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let manifest =
        include_str!("users/Cargo.toml.in").replace("WORKSPACE", workspace.to_str().unwrap());
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(workspace.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    for arguments in [&["clippy", "--", "-D", "warnings"][..], &["test", "--lib"]] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments)
            .env("CARGO_TERM_QUIET", "true")
            .env("CARGO_NET_OFFLINE", "true")
            .current_dir(&package);
        assert!(cargo.env("CARGO_TARGET_DIR", super::crates_target()).status().unwrap().success());
    }
}
