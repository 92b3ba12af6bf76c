//! A write loses nothing, whether it fails or not.
#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Output};

use crate::Project;
use crate::files::{MESSY, TIDY};

/// Runs a line in which `$0` is the program.
fn shell(project: &Project, line: &str) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_cargo-bt")]).current_dir(&project.0);
    shell.output().unwrap()
}

#[test]
fn a_failed_write_leaves_the_file_and_nothing_else() {
    let long = MESSY.repeat(100);
    let project = Project::new(&[("long.rs", &long), ("linked.rs", &long)]);
    fs::hard_link(project.0.join("linked.rs"), project.0.join("other.rs")).unwrap();
    for name in ["long.rs", "linked.rs"] {
        let output = shell(&project, &format!("trap '' XFSZ; ulimit -f 2; \"$0\" bt fmt {name}"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(&format!("cannot write {name}: File too large")), "{message}");
        assert!(!output.status.success() && project.read(name) == long);
    }
    assert_eq!(fs::read_dir(&project.0).unwrap().count(), 4);
}

#[test]
fn one_failed_write_leaves_the_other_files_too() {
    let project = Project::new(&[("short.rs", MESSY), ("long.rs", &MESSY.repeat(100))]);
    let output = shell(&project, "trap '' XFSZ; ulimit -f 2; \"$0\" bt fmt short.rs long.rs");
    assert!(!output.status.success() && project.read("short.rs") == MESSY);
}

#[test]
fn a_write_keeps_links_and_modes() {
    let project = Project::new(&[("real/script.rs", MESSY), ("first.rs", MESSY)]);
    let path = |name| project.0.join(name);
    fs::set_permissions(path("real/script.rs"), Permissions::from_mode(0o751)).unwrap();
    symlink("real/script.rs", path("link.rs")).unwrap();
    fs::hard_link(path("first.rs"), path("second.rs")).unwrap();
    assert!(project.fmt(&["link.rs", "first.rs"]).succeeded);
    assert!(path("link.rs").is_symlink());
    assert_eq!([project.read("real/script.rs"), project.read("second.rs")], [TIDY, TIDY]);
    assert_eq!(path("link.rs").metadata().unwrap().permissions().mode() & 0o777, 0o751);
}

#[test]
fn a_full_standard_output_is_a_failure() {
    // Without a line end, the text stays in the buffer until the program ends.
    let project = Project::new(&[("short.rs", "bt!{for R{A}}")]);
    let output = shell(&project, "\"$0\" bt fmt - <short.rs >/dev/full");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && message.contains("No space left"), "{message}");
}
