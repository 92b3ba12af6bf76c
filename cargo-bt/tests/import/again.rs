//! Importing into a module that is there already.

use std::fs;
use std::path::Path;

use super::{Folder, assert_has, file, import_in, imported, modelled, tree};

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

#[test]
fn the_user_may_choose_the_size_of_a_number_and_drop_an_option_that_only_ports_see() {
    let (folder, _) = imported(&tree(
        r#"<Sequence><Script code="n := 1; n += 1"/><A n="{n}" to="{goal}"/></Sequence>"#,
    ));
    for name in ["out/context.rs", "out/nodes.rs"] {
        folder.write(name, folder.read(name).replace("i64", "u8").replace("Option<Goal>", "Goal"));
    }
    assert!(!folder.import(&[]).messages.contains("lacks"));
    assert_has(&folder.read("out/trees.rs"), "c.n = cpp::exactly::<u8>(f64::from(c.n) + 1.0)");
}

#[test]
fn a_key_is_tracked_just_while_the_trees_look_for_its_updates() {
    let [plain, tracked] = ["", r#"<WasEntryUpdated entry="n"/>"#]
        .map(|node| tree(&format!(r#"<Sequence><Script code="n := 1"/>{node}</Sequence>"#)));
    for (first, second, wanted) in [(&plain, &tracked, "Tracked"), (&tracked, &plain, "Option")] {
        let (folder, _) = imported(first);
        assert!(folder.import(&["--check"]).is_success);
        folder.write("tree.xml", second);
        let messages = folder.import(&[]).messages;
        assert_has(&messages, &format!("than it has: /// The key `n`. pub n: {wanted}<i64>,"));
        assert_eq!(messages.contains("pub struct Tracked<T>"), wanted == "Tracked");
    }
}

#[test]
fn the_user_may_put_a_number_or_a_text_in_place_of_a_placeholder() {
    let model = r#"<Action ID="Go"><input_port name="via" type="Path"/></Action>"#;
    let (folder, _) = imported(&modelled(r#"<Go to="{goal}" via="{route}"/>"#, model));
    for name in ["out/context.rs", "out/nodes.rs"] {
        folder
            .write(name, folder.read(name).replace("<Goal>", "<f64>").replace("<Path>", "<Text>"));
    }
    assert_eq!(folder.import(&["--check"]).messages, "");

    let body = r#"<Sequence><Go to="{goal}" via="{route}"/><Show at="{goal}"/></Sequence>"#;
    folder.write("tree.xml", modelled(body, model));
    assert_has(&folder.import(&[]).messages, "pub at: InOut<f64>");
}

#[test]
fn a_new_default_takes_effect() {
    let model =
        r#"<Action ID="Drive"><input_port name="speed" type="double" default="0.5"/></Action>"#;
    let (folder, _) = imported(&modelled("<Drive/>", model));
    folder.write("tree.xml", modelled("<Drive/>", &model.replace("0.5", "0.1")));
    assert!(!folder.import(&[]).messages.contains("lacks"));
    assert_has(&folder.read("out/trees.rs"), "Drive { speed: Port::Value(0.1),");
}

#[test]
fn moving_the_uses_of_a_subtree_renames_nothing() {
    let uses = [r#"target="{cup}""#, r#"target="{plate}""#, r#"name="Last" target="{cup}""#];
    for order in [[0, 1, 2], [2, 1, 0]] {
        let uses = order.map(|index| format!(r#"<SubTree ID="Grasp" {}/>"#, uses[index])).concat();
        let (folder, _) = imported(&file(&format!(
            r#"<BehaviorTree ID="Main"><Sequence>{uses}</Sequence></BehaviorTree>
               <BehaviorTree ID="Grasp"><Close object="{{target}}" force="{{force}}"/></BehaviorTree>"#
        )));
        for (name, key, field) in [
            ("Cup", "cup", "grasp_cup"),
            ("Plate", "plate", "grasp_plate"),
            ("Last", "cup", "last"),
        ] {
            let leaf = format!("Close {{ object: key!({key}), force: key!({field}_force),");
            assert_has(
                &folder.read("out/trees.rs"),
                &format!("tree Grasp{name} for Context {{ Action({leaf}"),
            );
        }
    }
}

#[test]
fn keys_that_share_a_placeholder_keep_it_when_another_comes_first() {
    let grasp = |keys: [&str; 2]| {
        let uses = keys.map(|key| format!(r#"<Close object="{{{key}}}"/>"#)).concat();
        tree(&format!("<Sequence>{uses}</Sequence>"))
    };
    let (folder, _) = imported(&grasp(["cup", "plate"]));
    assert_has(&folder.read("out/context.rs"), "pub plate: Option<Cup>");
    folder.write("tree.xml", grasp(["plate", "cup"]));
    assert!(!folder.import(&[]).messages.contains("lacks"));
    assert!(folder.import(&["--check"]).is_success);
}

#[test]
fn check_fails_on_what_an_import_would_change_or_ask_for() {
    let folder = Folder::new();
    let check = |arguments: &[&str], finding| {
        let output = folder.import(&[&["--check"], arguments].concat());
        assert!(!output.is_success);
        assert_has(&output.messages, finding);
    };
    folder.write("tree.xml", tree("<A/>"));
    check(&[], "An import would write out/nodes.rs.");
    assert!(!folder.0.join("out").exists());
    assert!(folder.import(&[]).is_success);
    assert!(folder.import(&["--check"]).is_success);
    check(&["--derive"], "// On `struct A`: #[derive(Clone, PartialEq, Eq, Hash)]");

    let before = folder.read("out/trees.rs");
    folder.write("tree.xml", tree("<B/>"));
    check(&[], "An import would write out/trees.rs.");
    assert_eq!(folder.read("out/trees.rs"), before);
    assert!(folder.import(&[]).is_success);
    check(&[], "nodes.rs now lacks:");
}

#[test]
fn a_name_in_capitals_is_a_key_until_the_user_gives_its_value() {
    let (folder, output) = imported(&tree(r#"<ScriptCondition code="volts &lt; MAX_VOLTS"/>"#));
    assert_has(&output.messages, "Keys that they need and never set: volts, max_volts.");
    assert_has(&folder.read("out/context.rs"), "pub max_volts: Option<f64>");
    folder.write("out/types.rs", folder.read("out/types.rs") + "pub const MAX_VOLTS: f64 = 62.0;");
    assert!(folder.import(&[]).is_success);
    assert_has(&folder.read("out/trees.rs"), "read!(c.volts) >= MAX_VOLTS");
}

#[test]
fn a_module_of_the_first_release_is_told_what_to_change() {
    let folder = Folder::new();
    super::first_release("changed", &folder.0);
    folder.write("other.xml", tree("<A/>"));
    let output = import_in(&folder.0, &["other.xml"], Path::new("out"));
    assert_has(&output.errors, "holds the trees of tree.xml");

    let messages = folder.import(&[]).messages;
    assert_has(
        &messages,
        "// With another type than it has: /// The key `volts`. pub volts: Option<f64>,",
    );
    assert_has(&messages, "check the value of `const MAX_VOLTS`, remove its TODO");
    assert!(!folder.read("out/trees.rs").contains("MAX_VOLTS"));
}
