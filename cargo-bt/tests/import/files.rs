//! Which files are read, in which forms, and which are written.

use std::path::Path;

use super::{Folder, assert_has, file, import_in, imported, tree};

#[test]
fn files_as_people_save_them() {
    let xml = tree("<!-- Größe\n  zwei --><Say text=\"é\" _skipIf=\"a && b < 1\"/>");
    let expected = imported(&xml).0.read("out/trees.rs");
    assert_has(&expected, "read!(c.a) & !(read!(c.b) >= 1.0)");

    let latin1 = format!("<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>{xml}");
    let marked = format!("\u{feff}{xml}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let forms: [Vec<u8>; 8] = [
        latin1.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        format!("{xml}\0\0\0").into(),
        format!("{xml}\n</root>").into(),
        xml.replace("\"4\"", "\"4.0\"").into(),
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
fn each_searched_subtree_has_its_defaults() {
    let folder = Folder::new();
    let part = |id, force| {
        format!(
            r#"<BehaviorTree ID="{id}"><Push force="{{force}}"/></BehaviorTree><TreeNodesModel>
               <SubTree ID="{id}"><input_port name="force" default="{force}"/></SubTree></TreeNodesModel>"#
        )
    };
    let push =
        r#"<TreeNodesModel><Action ID="Push"><input_port name="force"/></Action></TreeNodesModel>"#;
    folder.write("lib/doors.xml", file(&(part("Open", 5) + &part("Close", 7) + push)));
    folder.write(
        "tree.xml",
        tree(r#"<Sequence><SubTree ID="Open"/><SubTree ID="Close"/></Sequence>"#),
    );
    assert!(folder.import(&["--search", "lib"]).is_success);
    assert_has(&folder.read("out/trees.rs"), "force: Port::Value(5)");
    assert_has(&folder.read("out/trees.rs"), "force: Port::Value(7)");
}

#[test]
fn an_include_may_start_at_the_working_directory() {
    let folder = Folder::new();
    folder.write("trees/part.xml", file(r#"<BehaviorTree ID="Part"><A/></BehaviorTree>"#));
    folder.write("trees/main.xml", file(r#"<include path="trees/part.xml"/>"#));
    let output = import_in(&folder.0, &["trees/main.xml"], Path::new("out"));
    assert_has(&output.messages, "Trees to tick: Part.");
}

#[test]
fn the_module_has_the_line_ends_that_rustfmt_is_set_to() {
    let folder = Folder::new();
    folder.write("rustfmt.toml", "newline_style = \"Windows\"");
    folder.write("tree.xml", tree("<A/>"));
    assert!(import_in(&folder.0, &["tree.xml"], Path::new("out")).is_success);
    for text in ["out/trees.rs", "out/nodes.rs"].map(|name| folder.read(name)) {
        assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    }
    assert!(import_in(&folder.0, &["tree.xml", "--check"], Path::new("out")).is_success);
}
