//! What users see when a tree is wrong. Every case also uses its tree, to show any cascade.
//!
//! After a change of wording, run `TRYBUILD=overwrite cargo test --features thorough --test ui` and
//! review the difference.

use std::fs;

/// Errors in the macro's own words, which are the same on every toolchain.
#[test]
fn the_macro_names_the_mistake() {
    trybuild::TestCases::new().compile_fail("tests/ui/macro/*.rs");
}

/// With nothing but failing cases, trybuild runs `cargo check`, as an editor does.
#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are in the words of Rust 1.95")]
fn a_type_error_lands_on_its_leaf_under_cargo_check() {
    trybuild::TestCases::new().compile_fail("tests/ui/types/*.rs");
}

/// A passing case makes trybuild run `cargo build`.
#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are in the words of Rust 1.95")]
fn a_constant_that_depends_on_generics_fails_the_build() {
    let cases = trybuild::TestCases::new();
    cases.pass("tests/ui/at_the_limits.rs");
    cases.compile_fail("tests/ui/build/*.rs");
}

/// Keeps an overwritten snapshot from taking in a cascade.
#[test]
fn one_mistake_gives_one_error() {
    let folders = ["macro", "types", "build"]
        .map(|folder| fs::read_dir(format!("tests/ui/{folder}")).unwrap());
    let cases = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let cases: Vec<_> =
        cases.filter(|path| path.extension().is_some_and(|kind| kind == "rs")).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let source = fs::read_to_string(&case).unwrap();
        let mistakes = source.matches("// mistake").count().max(1);
        // rustc looks such a name up twice, and has other words for each.
        let repeats = source.matches("// both a type and a function").count();
        let second_marks = source.matches("// The error marks two places").count();
        let snapshot = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let reports = snapshot
            .lines()
            .filter(|line| line.starts_with("error") || line.starts_with("warning"));
        assert_eq!(reports.count(), mistakes + repeats + second_marks, "{}", case.display());
    }
}
