//! What the generated code says.

use std::path::Path;

use super::{Folder, assert_has, file, import_in, imported, manual, tree};

#[test]
fn names_and_comments_are_kept_as_text() {
    let body = "<!--/ first\n*/ second \u{202e}--><Sequence name=\"a &quot;b&quot;&#10;\">\
                <A/><B/><!-- last --></Sequence>";
    let folder = Folder::new();
    folder.write("tree.xml", tree(body));
    assert!(import_in(&folder.0, &["tree.xml"], Path::new("out")).is_success);
    let trees = folder.read("out/trees.rs");
    assert_has(&trees, r#"// / first // */ second \u{202e} "a \"b\"\n": Sequence {"#);
    assert_has(&trees, "Action(B::default()), // last }");
}

#[test]
fn a_control_with_one_child_hands_its_name_down() {
    let (folder, _) = imported(&tree(
        r#"<Sequence name="Outer"><Fallback name="Inner"><A/></Fallback></Sequence>"#,
    ));
    assert_has(
        &folder.read("out/trees.rs"),
        r#"Context { // Outer "Inner": Action(A::default()) }"#,
    );
}

#[test]
fn types_come_from_the_model_then_scripts_and_literals() {
    let (folder, _) = imported(&file(
        r#"<BehaviorTree ID="Main"><Sequence>
             <Script code="tries := 1; rate := 0.5; on := true; pace := on ? usual : 0.5"/>
             <Plan tries="{tries}" path="{path}" limit="20" label="007"/>
             <Follow route="{route}" speed="1"/>
             <Follow route="{spare}" speed="2.5"/>
           </Sequence></BehaviorTree>
           <TreeNodesModel><Action ID="Plan">
             <input_port name="tries" type="unsigned char"/>
             <input_port name="limit" type="std::chrono::milliseconds"/>
             <output_port name="path" type="std::shared_ptr&lt;nav::Path_&lt;std::allocator&lt;void&gt;&gt;&gt;"/>
           </Action></TreeNodesModel>"#,
    ));
    let code = folder.read("out/context.rs") + &folder.read("out/nodes.rs");
    for field in [
        "tries: Option<u8>",
        "rate: Option<f64>",
        "on: bool",
        "usual: Option<f64>",
        "path: Output<Path>",
        "spare: Option<Route>",
        "limit: Input<Duration>",
        "label: Input<Text>",
        "speed: Input<f64>",
    ] {
        assert_has(&code, field);
    }
}

#[test]
fn uses_of_a_subtree_that_are_alike_share_a_tree() {
    let (folder, _) = imported(&file(
        r#"<BehaviorTree ID="Main"><Sequence>
             <SubTree ID="Go" to="{a}"/><SubTree ID="Go" to="{a}"/><SubTree ID="Go" to="{b}"/>
           </Sequence></BehaviorTree>
           <BehaviorTree ID="Go"><Drive to="{to}"/></BehaviorTree>"#,
    ));
    let trees = folder.read("out/trees.rs");
    assert_has(
        &trees,
        r#""Go": SubTree(GoA::new()), "Go": SubTree(GoA::new()), "Go": SubTree(GoB::new())"#,
    );
    assert_has(&trees, "tree GoB for Context { Action(Drive { to: key!(b),");
}

#[test]
fn built_in_nodes_serve_where_they_do_the_same() {
    for (body, rust) in [
        (r#"<A _skipIf="p"/>"#, "Fallback { Condition(|c| c.p), Action(A::default()) }"),
        (r#"<A _while="p"/>"#, "ReactiveFallback { Condition(|c| !c.p), Action(A::default()) }"),
        (
            r#"<Fallback><A _skipIf="p"/><B/></Fallback>"#,
            "Sequence { Condition(|c| !c.p), Action(A",
        ),
        (r#"<RunOnce><Script code="p = false"/></RunOnce>"#, "RunOnce { Action(|c| c.p ="),
        (r#"<Timeout msec="0"><Sleep msec="2000"/></Timeout>"#, "Some(true)), Sleep(2s) }"),
    ] {
        let (folder, output) =
            imported(&tree(&format!(r#"<Sequence><Script code="p := true"/>{body}</Sequence>"#)));
        assert_eq!(output.errors, "");
        assert_has(&folder.read("out/trees.rs"), rust);
        assert!(!folder.read("out/trees.rs").contains("mod cpp"));
    }
}

#[test]
fn a_deep_script_is_kept_from_rustfmt() {
    let code = format!("a := {}n{}", "(n - ".repeat(24), ")".repeat(24));
    let folder = Folder::new();
    folder.write("tree.xml", tree(&format!(r#"<Script code="{code}"/>"#)));
    assert!(import_in(&folder.0, &["tree.xml"], Path::new("out")).is_success);
    assert_has(&folder.read("out/trees.rs"), "#[rustfmt::skip] fn script_1(c: &mut Context)");
}

#[test]
fn start_first_is_written_where_the_order_matters() {
    for (body, head) in [
        ("<ReactiveSequence><A/><B/></ReactiveSequence>", "ReactiveSequence(start_first) {"),
        ("<WhileDoElse><Inverter><A/></Inverter><B/></WhileDoElse>", "WhileDoElse(start_first) {"),
        (r#"<ReactiveFallback><Condition ID="A"/><B/></ReactiveFallback>"#, "ReactiveFallback {"),
        (
            r#"<ReactiveFallback><A/><Script code="b := 1"/></ReactiveFallback>"#,
            "ReactiveFallback {",
        ),
    ] {
        assert_has(&imported(&tree(body)).0.read("out/trees.rs"), head);
    }
}

#[test]
fn the_manual_shows_what_an_import_writes() {
    let blocks = |language| manual("behaviortree-cpp", language);
    let folder = Folder::new();
    folder.write("deliver.xml", &blocks("xml")[0]);
    let output = import_in(&folder.0, &["deliver.xml"], Path::new("src/deliver"));
    assert_has(&(output.errors + &output.messages), &blocks("text")[0]);

    let [trees, nodes] =
        ["trees", "nodes"].map(|name| folder.read(&format!("src/deliver/{name}.rs")));
    let shown = blocks("rust,ignore");
    assert_has(&trees, &shown[0]);
    assert_has(&nodes, &shown[1]);
}
