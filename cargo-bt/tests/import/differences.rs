//! A difference is refused until its kind is accepted. What all trees share is told once.

use super::{Folder, assert_has, imported, modelled, tree};

const MODELS: &str = r#"
    <Action ID="Plan"><output_port name="path" type="Path"/></Action>
    <Action ID="Follow"><input_port name="path" type="Path"/></Action>
    <Action ID="Say"><input_port name="text" type="std::string"/></Action>
    <Action ID="Drive"><input_port name="speed" type="double" default="MAX"/></Action>"#;

/// Each with its kind, and a part of its message.
const DIFFERENCES: [(&str, &str, &str); 22] = [
    (
        r#"<Sequence><Plan path="{path}"/><Follow path="{pth}"/></Sequence>"#,
        "near-name",
        "write `path`",
    ),
    (r#"<Follow paht="{path}"/>"#, "near-name", "`Follow` has no port `paht`; write `path`"),
    ("<Folow/>", "near-name", "write `Follow`"),
    (r#"<Inverter typo="1"><A/></Inverter>"#, "unloadable", "`Inverter` has no port `typo`"),
    (r#"<Drive speed="fast"/>"#, "unloadable", "`speed` is `fast`, which is no `double`"),
    (
        r#"<SubTree ID="Enter" pin="007"/>"#,
        "unloadable",
        "the `int` 7, but `text` is `std::string`",
    ),
    (
        r#"<LoopInt queue="1;2" value="bay"><A/></LoopInt>"#,
        "bare-output",
        r#"write `value="{bay}"`"#,
    ),
    (r#"<Plan path="route"/>"#, "bare-output", r#"write `path="{route}"`"#),
    ("<Drive/>", "unread-default", "`speed` is `MAX`"),
    ("<WhileDoElse><A/><B/></WhileDoElse>", "kept-result", r#"write `<Condition ID="A"/>`"#),
    (
        r#"<IfThenElse><AlwaysFailure _successIf="p"/><B/></IfThenElse>"#,
        "kept-result",
        "passes over",
    ),
    (r#"<Repeat num_cycles="3"><A _skipIf="p"/></Repeat>"#, "skip-state", "put it in a `Sequence`"),
    (
        r#"<Inverter _onHalted="h := 1"><A _while="p"/></Inverter>"#,
        "skip-state",
        "`_onHalted` later",
    ),
    (r#"<Script code="n := 1; n /= 2"/>"#, "first-value", "write `1.0`"),
    (r#"<Script code="w := 2; v := w; v /= 4"/>"#, "first-value", "multiply it by `1.0`"),
    (
        r#"<A _failureIf="e" _onSuccess="e := 2" _onFailure="e := 1 + 1"/>"#,
        "first-value",
        "takes only 0 and 1",
    ),
    (
        r#"<A _onSuccess="g := 2" _onFailure="g := 2 * 2" _successIf="g > 2"/>"#,
        "first-value",
        "passes 2^53",
    ),
    (r#"<SubTree ID="Stop" on="1"/>"#, "early-halt", "`on` gets its literal only then"),
    (r#"<TryCatch catch_on_halt="true"><A/><B/></TryCatch>"#, "catch-on-halt", "one tick"),
    (
        r#"<SetBlackboard output_key="s" value="b" _onSuccess="s := 'a'"/>"#,
        "entry-type",
        "loses this",
    ),
    (
        r#"<Fallback><WasEntryUpdated entry="x"/><UnsetBlackboard key="x"/></Fallback>"#,
        "unset-update",
        "anew",
    ),
    (
        r#"<Sequence><Script code="k := 5"/><SetBlackboard output_key="j" value="{k}"/><Drive speed="{j}"/></Sequence>"#,
        "entry-type",
        "`k` holds `i64` and `j` takes `f64`",
    ),
];

#[test]
fn differences_are_refused_until_they_are_accepted() {
    let folder = Folder::new();
    let trees = DIFFERENCES.iter().enumerate().map(|(n, (body, ..))| {
        let called = match body.split('"').nth(1) {
            Some("Enter") => r#"</BehaviorTree><BehaviorTree ID="Enter"><Say text="{pin}"/>"#,
            Some("Stop") => r#"</BehaviorTree><BehaviorTree ID="Stop"><A _onHalted="on = 0"/>"#,
            _ => "",
        };
        format!("{body}{called}</BehaviorTree>\n<BehaviorTree ID=\"Tree{n}\">")
    });
    folder.write("tree.xml", modelled(&(trees.collect::<String>() + "<A/>"), MODELS));
    let errors = folder.import(&[]).errors;
    assert_eq!(errors.lines().count(), DIFFERENCES.len(), "{errors}");
    assert!(!folder.0.join("out").exists());

    let kinds = DIFFERENCES.map(|(_, kind, _)| kind);
    let others = folder.import(&["--accept", &kinds[3..].join(",")]).errors;
    assert_eq!(others.lines().count(), 3, "{others}");
    assert!(folder.import(&["--accept", &kinds.join(",")]).is_success);
    let comments = folder.read("out/trees.rs").replace("//", "");
    for ((line, (_, kind, part)), error) in (2..).zip(DIFFERENCES).zip(errors.lines()) {
        assert_has(error, &format!("error: tree.xml:{line}:"));
        assert_has(error, part);
        assert_has(error, &format!("or pass `--accept {kind}`"));
        assert_has(&comments, &format!("Accepted `{kind}` (tree.xml:{line}):"));
    }
}

#[test]
fn a_bare_name_in_format_3_may_be_an_output() {
    let folder = Folder::new();
    let body =
        r#"<Sequence><Measure result="depth" unit="m"/><Report value="{depth}"/></Sequence>"#;
    folder.write("tree.xml", tree(body).replace("\"4\"", "\"3\""));
    assert_has(
        &folder.import(&[]).errors,
        r#"write `result="{depth}"` if it is, give the node a model"#,
    );
}

#[test]
fn a_bare_name_in_a_two_way_port_of_format_3_matters_only_if_it_is_a_key() {
    let model = r#"<Action ID="Track"><inout_port name="frame"/></Action>"#;
    let xml = modelled(r#"<Sequence><Track frame="map"/><A to="{goal}"/></Sequence>"#, model)
        .replace("\"4\"", "\"3\"");
    let (folder, _) = imported(&xml);
    folder.write("tree.xml", xml.replace("{goal}", "{map}"));
    assert_has(&folder.import(&[]).errors, "`frame` reads the text `map` and writes the key");
}

#[test]
fn an_output_key_in_braces_is_refused_where_the_versions_of_format_3_differ() {
    let braced = r#"<SetBlackboard output_key="{goal}" value="1"/>"#;
    let in_format_3 = |body: &str| tree(body).replace("\"4\"", "\"3\"");
    let (folder, output) = imported(&in_format_3(braced));
    assert_has(&output.messages, "Keys that they need and never set: goal.");

    let bare = r#"<SetBlackboard output_key="goal" value="2"/>"#;
    for body in [braced.replace('1', "dock"), format!("<Sequence>{bare}{braced}</Sequence>")] {
        folder.write("tree.xml", in_format_3(&body));
        assert_has(
            &folder.import(&[]).errors,
            "tree.xml:3: up to version 3.8.6 this writes `goal`",
        );
    }
    assert!(folder.import(&["--accept", "named-key"]).is_success);
    assert_has(&folder.read("out/trees.rs"), "// Accepted `named-key` (tree.xml:3)");
}

#[test]
fn a_count_that_may_fall_hides_its_child_until_that_is_accepted() {
    let repeat = |child| tree(&format!(r#"<Repeat num_cycles="{{n}}">{child}</Repeat>"#));
    assert_eq!(imported(&repeat(r#"<Condition ID="A"/>"#)).1.errors, "");

    let (folder, output) = imported(&repeat("<A/>"));
    assert_has(&output.errors, "note: tree.xml:3: to leave its child running");
    assert_has(&output.messages, "Where C++ calls `haltTree`, call `halt_tree`");
    assert_eq!(folder.import(&["--accept", "falling-count"]).errors, "");
    let trees = folder.read("out/trees.rs");
    assert_has(&trees, "// Accepted `falling-count` (tree.xml:3)");
    assert_has(&trees, r#""Repeat": Decorator(cpp::Again::new("#);
    // The context still has its field.
    assert_has(&trees, "pub struct LeftRunning();");

    for child in [
        r#"<Timeout msec="5"><A/></Timeout>"#,
        r#"<TryCatch catch_on_halt="true"><A/><B/></TryCatch>"#,
    ] {
        folder.write("tree.xml", repeat(child));
        assert_has(
            &folder.import(&["--accept", "catch-on-halt"]).errors,
            "`--accept falling-count`",
        );
    }
}

#[test]
fn a_timeout_of_format_3_is_the_built_in_one_once_that_is_accepted() {
    let xml = tree(r#"<Timeout msec="5"><A/></Timeout>"#).replace("\"4\"", "\"3\"");
    let (folder, output) = imported(&xml);
    assert_has(&output.errors, "note: tree.xml:3: as in version 3, this `Timeout` keeps its timer");
    assert!(folder.import(&["--accept", "kept-timer"]).is_success);
    assert_has(&folder.read("out/trees.rs"), "starts afresh. Timeout(5ms) {");
}

#[test]
fn a_file_for_version_3_5_is_refused_where_that_keeps_a_result() {
    let body = r#"<Parallel threshold="1"><Repeat num_cycles="2"><A/></Repeat>
        <ReactiveSequence><B/><C/></ReactiveSequence></Parallel>"#;
    let xml = tree(body).replace("\"4\"", "\"3\"");
    let (folder, _) = imported(&xml.replace("threshold", "success_threshold"));
    folder.write("tree.xml", xml);
    let errors = folder.import(&[]).errors;
    assert_eq!(errors.lines().count(), 2, "{errors}");
    for (error, node) in errors.lines().zip(["A", "B"]) {
        assert_has(error, &format!("does not reset this child, and reuses the result if `{node}`"));
    }
}

#[test]
fn names_that_models_lack_or_that_form_a_series_are_no_typos() {
    let body = r#"<Sequence><Plan path="{path}" planner="grid"/><Follow path="{paths}"/>
        <Follow path="{path2}"/><Follow path="{path_b}"/><Follow2/><Dock/></Sequence>"#;
    assert_eq!(imported(&modelled(body, MODELS)).1.errors, "");
}

#[test]
fn what_every_tree_shares_is_told_once_with_a_count() {
    let timeout = "<Timeout msec=\"5\"><A/></Timeout>\n";
    let errors = imported(&tree(&format!("<Sequence>{}</Sequence>", timeout.repeat(3)))).1.errors;
    assert_eq!(errors.lines().count(), 1);
    assert_has(&errors, "warning: tree.xml:3: a `Timeout` halts its child in the first tick");
    assert_has(&errors, "(3 places)");
}

#[test]
fn a_format_is_noted_only_where_nothing_tells_it() {
    let xml = r#"<root><BehaviorTree ID="Main"><Sequence><SubTree ID="Go" to="a"/><SubTree ID="Go" to="b"/>
        </Sequence></BehaviorTree><BehaviorTree ID="Go"><A to="{to}"/></BehaviorTree></root>"#;
    assert_has(&imported(xml).1.errors, "state which with `BTCPP_format` in `<root>` (2 places)");
    assert_eq!(imported(&xml.replace(r#"to="b""#, r#"__shared_blackboard="true""#)).1.errors, "");
}
