//! What users see when a tree is wrong. Every case also uses its tree, to show any cascade.
//!
//! After a change of wording, run `UI=overwrite cargo test --features thorough --test ui` and review
//! the difference.
//!
//! Each case is one call of rustc on bt-core as it is built already. Through cargo, as trybuild
//! goes, they take several times as long.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

/// What rustc emits for `cargo check`, which is what an editor runs.
const CHECK: &str = "metadata";
const BUILD: &str = "obj";

/// Errors in the macro's own words, which are the same on every toolchain.
#[test]
fn the_macro_names_the_mistake() {
    compare("macro", CHECK);
}

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are in the words of Rust 1.95")]
fn a_type_error_lands_on_its_leaf_under_cargo_check() {
    compare("types", CHECK);
}

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are in the words of Rust 1.95")]
fn a_constant_that_depends_on_generics_fails_the_build() {
    compare("build", BUILD);
}

#[test]
fn a_tree_at_the_limits_builds_and_runs() {
    let case = Path::new("tests/ui/at_the_limits.rs");
    assert_eq!(compile(case, "link", &[]), "");
    assert!(Command::new(output(case, "link")).status().unwrap().success());
}

/// It has the name of every function with its generics, so it shows a type that grows too fast.
#[test]
fn debug_info_follows_the_size_of_a_tree() {
    const ACTION: &str = "Action(|_| Err::<Status, u8>(1), on_halted = |robot| robot.speed = 0)";
    let tree =
        |name: usize, root: &str| format!("bt! {{ tree T{name} for Robot else u8 {{ {root} }} }}");
    let nested = |levels| {
        let level = |name| {
            tree(
                name,
                &format!(
                    "ReactiveFallback(halt_first) {{ SubTree(T{}::new()), {ACTION} }}",
                    name + 1
                ),
            )
        };
        debug_bytes(&(0..levels).map(level).chain([tree(levels, ACTION)]).collect::<String>())
    };
    let (deeper, shallower) = (nested(4), nested(2));
    assert!(deeper < 4 * shallower, "twice the depth: {deeper} and {shallower} bytes");

    let side_by_side = |width| {
        let children = "SubTree(T1::new()),".repeat(width);
        debug_bytes(&(tree(0, &format!("Sequence {{ {children} }}")) + &tree(1, ACTION)))
    };
    let (wider, narrower) = (side_by_side(40), side_by_side(4));
    assert!(wider < 12 * narrower, "ten times the width: {wider} and {narrower} bytes");
}

/// The size of a debug build's object file, in which `T0` of the `trees` is ticked.
fn debug_bytes(trees: &str) -> u64 {
    const MAIN: &str = "fn main() {
        exercise(bt! { for Robot { OnError(|_, _: u8| ()) { SubTree(T0::new()) } } });
    }";
    let case = Path::new(env!("CARGO_TARGET_TMPDIR")).join("grown.rs");
    fs::write(&case, [include_str!("robot.rs"), trees, MAIN].concat()).unwrap();
    assert_eq!(compile(&case, BUILD, &["-g"]), "");
    fs::metadata(output(&case, BUILD)).unwrap().len()
}

fn compare(folder: &str, emit: &str) {
    let files = fs::read_dir(Path::new("tests/ui").join(folder)).unwrap();
    let paths = files.map(|entry| entry.unwrap().path());
    let cases: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|kind| kind == "rs")).collect();
    assert!(!cases.is_empty());
    let faults: Vec<_> = cases.iter().filter_map(|case| fault(case, emit)).collect();
    assert!(faults.is_empty(), "{}\n{} of {} cases", faults.join("\n"), faults.len(), cases.len());
}

fn fault(case: &Path, emit: &str) -> Option<String> {
    let (errors, snapshot) = (compile(case, emit, &[]), case.with_extension("stderr"));
    let reports =
        errors.lines().filter(|line| line.starts_with("error") || line.starts_with("warning"));
    // This comes first, so that no snapshot takes in a cascade.
    if reports.count() != mistakes(&fs::read_to_string(case).unwrap()) {
        return Some(format!("{} is not one error for each mistake:\n{errors}", case.display()));
    }
    if env::var_os("UI").is_some_and(|mode| mode == "overwrite") {
        fs::write(&snapshot, &errors).unwrap();
    }
    let expected = fs::read_to_string(&snapshot).unwrap_or_default().replace("\r\n", "\n");
    (errors != expected).then(|| format!("{} differs from:\n{errors}", snapshot.display()))
}

fn mistakes(source: &str) -> usize {
    // rustc looks such a name up twice, and has other words for each.
    let repeats = source.matches("// both a type and a function").count();
    let second_marks = source.matches("// The error marks two places").count();
    source.matches("// mistake").count().max(1) + repeats + second_marks
}

/// The folder with bt-core's rlib.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--package=bt-core", "--target-dir"]).arg(target);
    assert!(cargo.status().unwrap().success());
    target.join("debug")
});

/// Cases of one folder run in turn, so they can share a file.
fn output(case: &Path, emit: &str) -> PathBuf {
    let folder = case.parent().and_then(Path::file_name).unwrap();
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder).with_extension(emit)
}

fn compile(case: &Path, emit: &str, flags: &[&str]) -> String {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    // Without `--verbose`, a long type goes into a file with a random name.
    rustc.args(["--edition=2024", "--allow=dead_code", "--diagnostic-width=140", "--verbose"]);
    rustc.arg(format!("--emit={emit}")).arg("-o").arg(output(case, emit)).arg(case).args(flags);
    rustc.arg(format!("--extern=bt_core={}", BUILT.join("libbt_core.rlib").display()));
    rustc.arg("-L").arg(BUILT.join("deps"));
    let errors = String::from_utf8(rustc.output().unwrap().stderr).unwrap();
    steady(&errors, &case.display().to_string())
}

/// Leaves out what changes with the libraries' sources: the excerpts from them, places in them, and
/// the notes that spell out their types and traits.
fn steady(errors: &str, case: &str) -> String {
    const NOISE: [&str; 9] = [
        "error: aborting due to",
        "For more information about",
        "Some errors have detailed",
        "note: erroneous constant",
        "note: the above error was encountered",
        "note: ...which",
        "= note: evaluation of",
        "= note: this error originates",
        "candidate #",
    ];
    let (mut kept, mut shows_case) = (String::new(), true);
    for line in errors.lines() {
        let text = line.trim_start();
        let is_place = text.starts_with("--> ") || text.starts_with("::: ");
        if is_place {
            shows_case = text.contains(case);
        }
        let number = &text[..text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(0)];
        let rest = text[number.len()..].trim_start();
        let is_excerpt = rest.starts_with(['|', '+', '-', '~', ':', '.']);
        if is_excerpt && !shows_case || NOISE.iter().any(|noise| text.starts_with(noise)) {
            continue;
        }
        // The width of the margin depends on the lines that are left out.
        let line = if is_excerpt || rest.starts_with('=') {
            format!("{number:>3} {rest}")
        } else {
            text.to_owned()
        };
        let (before, place) = line.split_once("bt-core/src/").unwrap_or((&line, ""));
        kept.extend([
            before,
            place.trim_start_matches(|letter| !matches!(letter, '>' | '}')),
            "\n",
        ]);
    }
    kept.trim_end().lines().flat_map(|line| [line, "\n"]).collect()
}
