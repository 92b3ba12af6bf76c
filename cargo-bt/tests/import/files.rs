//! Which files are read, in which forms, and which are written.

use std::fs;
use std::path::Path;

use super::{Folder, assert_has, file, import_in, imported, tree};

#[test]
fn files_as_people_save_them() {
    let xml = tree("<!-- Größe\n  zwei --><Say text=\"é\" _skipIf=\"a && b < 1\"/>");
    let expected = imported(&xml).0.read("out/trees.rs");
    assert_has(&expected, "c.a && c.b < 1.0");

    let marked = format!("\u{feff}{xml}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let forms: [Vec<u8>; 4] = [
        marked.clone().into(),
        xml.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in forms {
        let folder = Folder::new();
        folder.write("tree.xml", bytes);
        assert!(folder.import(&[]).is_success);
        assert_eq!(folder.read("out/trees.rs"), expected);
    }
}

#[test]
fn what_follows_the_root_is_left_out() {
    let (folder, output) =
        imported(&(tree("<A/>") + "\n<BehaviorTree ID=\"Late\"><B/></BehaviorTree>"));
    assert_has(&output.errors, "tree.xml:6: what follows `</root>` is left out");
    assert!(!folder.read("out/trees.rs").contains("Late"));
}

#[test]
fn main_picks_one_of_several_trees() {
    let trees =
        r#"<BehaviorTree ID="One"><A/></BehaviorTree><BehaviorTree ID="Two"><B/></BehaviorTree>"#;
    let (folder, output) = imported(&file(trees));
    assert_has(&output.messages, "Trees to tick: One, Two.");
    assert_has(&folder.import(&["--main", "Two"]).messages, "Trees to tick: Two.");
    assert_has(&folder.import(&["--main", "Three"]).errors, "`Three` (there are: One, Two)");
}

#[test]
fn search_finds_packages_and_refuses_a_tie() {
    let folder = Folder::new();
    let part = |leaf| file(&format!(r#"<BehaviorTree ID="Part"><{leaf}/></BehaviorTree>"#));
    folder.write("lib/one/part.xml", part("A"));
    folder.write("lib/two/part.xml", part("B"));
    folder.write("lib/broken.xml", "<root");
    folder.write("tree.xml", tree(r#"<SubTree ID="Part"/>"#));
    assert_has(&folder.import(&["--search", "lib"]).errors, "`Part` is defined differently at");

    let include = r#"<include ros_pkg="two" path="part.xml"/><BehaviorTree "#;
    folder.write("tree.xml", folder.read("tree.xml").replace("<BehaviorTree ", include));
    assert!(folder.import(&["--search", "lib"]).is_success);
    assert_has(&folder.read("out/trees.rs"), "Action(B::default())");
}

#[test]
fn importing_again_rewrites_only_the_trees() {
    let (folder, _) = imported(&tree(r#"<Drive speed="1" to="{goal}"/>"#));
    let own = ["mod", "context", "nodes", "types", "ports"].map(|name| format!("out/{name}.rs"));
    for name in &own {
        folder.write(name, folder.read(name) + "// Mine.\n");
    }
    let before = own.each_ref().map(|name| folder.read(name));
    assert!(!folder.import(&[]).messages.contains("lacks"));

    let body = r#"<Sequence><Drive speed="1.5" to="{goal}" via="{path}"/><Honk/></Sequence>"#;
    folder.write("tree.xml", tree(body));
    let messages = folder.import(&[]).messages;
    for lacking in [
        "context.rs now lacks: // In `struct Context`: /// The key `path`. pub path: Option<Path>,",
        "// With another type than it has: pub speed: Input<f64>, pub via: InOut<Path>,",
        "pub struct Honk {}",
        "impl Action<Context> for Honk",
        "pub struct Path(",
    ] {
        assert_has(&messages, lacking);
    }
    assert!(!messages.contains("Goal"));
    assert_has(&folder.read("out/trees.rs"), "Action(Honk::default())");
    assert_eq!(own.map(|name| folder.read(&name)), before);
}

#[test]
fn a_condition_that_the_user_made_an_action_stays_one() {
    let (folder, _) = imported(&tree(r#"<Condition ID="IsNew"/>"#));
    assert_has(&folder.read("out/trees.rs"), "Condition(IsNew::default())");
    folder.write(
        "out/nodes.rs",
        folder.read("out/nodes.rs").replace("impl Condition", "impl Action"),
    );
    assert!(!folder.import(&[]).messages.contains("lacks"));
    assert_has(&folder.read("out/trees.rs"), "Action(IsNew::default())");
}

#[test]
fn a_trees_file_of_the_users_is_kept() {
    let folder = Folder::new();
    folder.write("tree.xml", tree("<A/>"));
    folder.write("out/trees.rs", "// Mine.");
    assert_has(&folder.import(&[]).errors, "trees.rs was not written by an import");
    assert_eq!(folder.read("out/trees.rs"), "// Mine.");
}

#[test]
fn a_second_file_does_not_replace_the_first() {
    let named = |id, leaf| file(&format!(r#"<BehaviorTree ID="{id}"><{leaf}/></BehaviorTree>"#));
    let (folder, _) = imported(&named("Main", "A"));
    let before = folder.read("out/trees.rs");
    let import = |name| import_in(&folder.0, &[name], Path::new("out"));
    for (name, id) in [("other/tree.xml", "Main"), ("dock.xml", "Dock")] {
        folder.write(name, named(id, "B"));
        assert_has(
            &import(name).errors,
            "holds the trees of ../tree.xml, which this would replace",
        );
        assert_eq!(folder.read("out/trees.rs"), before);
    }
    folder.write("both.xml", file(r#"<include path="tree.xml"/><include path="dock.xml"/>"#));
    assert_has(&import("both.xml").messages, "Trees to tick: Main, Dock.");

    fs::rename(folder.0.join("both.xml"), folder.0.join("renamed.xml")).unwrap();
    assert!(import("renamed.xml").is_success);
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_module_as_it_was() {
    let (folder, _) = imported(&tree("<A/>"));
    let before = folder.read("out/trees.rs");
    folder.write("tree.xml", tree("<B/>"));
    // The new `trees.rs` fits the limit, and `ports.rs` does not.
    fs::remove_file(folder.0.join("out/ports.rs")).unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 2; "$0" bt import tree.xml --out out"#;
    let mut command = std::process::Command::new("bash");
    command.args(["-c", script, env!("CARGO_BIN_EXE_cargo-bt")]).current_dir(&folder.0);
    assert_has(&String::from_utf8_lossy(&command.output().unwrap().stderr), "cannot write");
    assert_eq!(folder.read("out/trees.rs"), before);
    assert_eq!(fs::read_dir(folder.0.join("out")).unwrap().count(), 5);
}
