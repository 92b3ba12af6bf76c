//! What the generated code says.

use std::path::Path;

use super::{Folder, assert_has, file, import_in, imported, tree};

#[test]
fn names_and_comments_are_kept_as_text() {
    let body = "<!--/ first\n*/ second \u{202e}--><Sequence name=\"a &quot;b&quot;&#10;\">\
                <A/><B/><!-- last --></Sequence>";
    let trees = imported(&tree(body)).0.read("out/trees.rs");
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
             <Script code="tries := 1; rate := 0.5; on := true"/>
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
        "on: Option<bool>",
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
    assert_has(&trees, r#"SubTree(Go::new()), SubTree(Go::new()), "Go": SubTree(Go2::new())"#);
    assert_has(&trees, "tree Go2 for Context { Action(Drive { to: key!(b),");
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
    let page = include_str!("../../../docs/behaviortree-cpp.md");
    let blocks = |language: &str| {
        let blocks = page.split(&format!("```{language}\n")).skip(1).collect::<Vec<_>>();
        blocks.into_iter().map(|rest| rest.split("```").next().unwrap())
    };
    let folder = Folder::new();
    folder.write("deliver.xml", blocks("xml").next().unwrap());
    let output = import_in(&folder.0, &["deliver.xml"], Path::new("src/deliver"));
    assert_has(&(output.errors + &output.messages), blocks("text").next().unwrap());

    let [trees, nodes] =
        ["trees", "nodes"].map(|name| folder.read(&format!("src/deliver/{name}.rs")));
    let mut shown = blocks("rust,ignore");
    assert_has(&trees, shown.next().unwrap());
    assert_has(&nodes, shown.next().unwrap());
}
