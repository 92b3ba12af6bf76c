//! What cannot be imported gets an error with its place and its fix, and nothing is written.

use super::{Folder, assert_has, file, modelled, tree};

#[track_caller]
fn assert_refused(xml: impl AsRef<[u8]>, message: &str) {
    let folder = Folder::new();
    folder.write("tree.xml", xml);
    let output = folder.import(&[]);
    assert!(!output.is_success);
    assert_has(&output.errors, message);
    assert!(!folder.0.join("out").exists());
}

#[test]
fn nodes_that_cannot_be_translated() {
    for (body, message) in [
        ("<Sequence/>", "`Sequence` has 0 children; give it 1 or more"),
        ("<Inverter><A/><B/></Inverter>", "`Inverter` has 2 children; give it 1"),
        ("<Action/>", "`<Action>` needs an `ID`"),
        ("<Repeat><A/></Repeat>", "`Repeat` needs `num_cycles"),
        (r#"<Repeat num_cycles="many"><A/></Repeat>"#, "`many` is no whole number"),
        (r#"<Sleep msec="-5"/>"#, "a duration cannot be negative"),
        (r#"<Parallel success_count="{n}"><A/><B/></Parallel>"#, "`success_count` is `{n}`, but"),
        (r#"<Parallel failure_count="3"><A/><B/></Parallel>"#, "`failure_count` is `3`, but"),
        (r#"<SetBlackboard output_key="{k}" value="1"/>"#, r#"`output_key="{k}"` means the key"#),
        (r#"<Script code="{script}"/>"#, "`code` takes its script from a key"),
        (r#"<Script code="a := (1"/>"#, "cannot read the script in `code`: `)` is missing"),
        (r#"<A _skipIf="f(x)"/>"#, "cannot read the script in `_skipIf`: scripts have no calls"),
        (
            r#"<Script code="a := 'x'; a := 1.5 * b"/>"#,
            "`1.5 * read!(b)` is `f64`, where `Text` is",
        ),
        (r#"<Script code="a := 'x'; b := !a"/>"#, "`a` is `Text`, where a number is needed"),
        (r#"<Script code="a := 1 .. 2"/>"#, "`..` joins two numbers"),
        (r#"<SubTree ID="Gone"/>"#, "no tree has the ID `Gone`"),
        (r#"<SubTree ID="Main"/>"#, "subtrees make a cycle: Main > Main"),
    ] {
        assert_refused(tree(body), &format!("error: tree.xml:3: {message}"));
    }
}

#[test]
fn what_only_cpp_could_settle() {
    let named_twice = r#"<root><BehaviorTree ID="Main"><Action ID="Dock"/></BehaviorTree>
        <BehaviorTree ID="Dock"><A/></BehaviorTree></root>"#;
    assert_refused(
        named_twice,
        r#"write `<SubTree ID="Dock"/>` for the tree, or give the node a model"#,
    );
    let braces =
        named_twice.replace(r#"<Action ID="Dock"/>"#, r#"<SubTree ID="Dock" at="{bay}"/>"#);
    assert_refused(braces, r#"add `BTCPP_format="4"` to `<root>`, or remove the braces"#);
}

#[test]
fn types_that_do_not_meet() {
    let models = r#"<Action ID="Plan"><output_port name="path" type="Path"/></Action>
        <Action ID="Grasp"><input_port name="object" type="Object"/></Action>
        <Action ID="Trim"><inout_port name="gain" type="float"/></Action>"#;
    for (body, message) in [
        (
            r#"<Plan path="{x}"/><Grasp object="{x}"/>"#,
            "`object` of `Grasp` is `Object`, but at tree.xml:2 `path` of `Plan` is `Path`",
        ),
        (
            r#"<Script code="x := 0.3; y := x"/><Trim gain="{x}"/>"#,
            "`gain` is `float`, but the key `x` holds `f64`",
        ),
        (r#"<Script code="x := 'high'"/><Trim gain="{x}"/>"#, "throws when `x` is given 'high'"),
    ] {
        assert_refused(modelled(&format!("<Sequence>{body}</Sequence>"), models), message);
    }
}

#[test]
fn files_that_cannot_be_read() {
    assert_refused("", "tree.xml:1: BehaviorTree.CPP's files start with `<root>`");
    assert_refused("<root>\n<BehaviorTree>", "tree.xml:2: `<BehaviorTree>` is never closed");
    assert_refused(tree("<A></B>"), "tree.xml:3: malformed XML");
    assert_refused(b"<root>\n<!-- \xe9 --></root>", "tree.xml:2: this is not UTF-8");
    assert_refused(file("<TreeNodesModel/>"), "there is no `<BehaviorTree>`");
    assert_refused(
        file(r#"<include path="gone.xml"/>"#),
        "2: the included file gone.xml is missing",
    );
    assert_refused(
        file(r#"<include path="./tree.xml"/>"#),
        "2: including `./tree.xml` makes a cycle",
    );
    assert_refused(file(r#"<include ros_pkg="nav" path="a.xml"/>"#), "the ROS package `nav`");
}

#[test]
fn input_past_the_limits() {
    let nested =
        |levels| tree(&("<Inverter>".repeat(levels) + "<A/>" + &"</Inverter>".repeat(levels)));
    assert_refused(nested(64), "needs 65 levels, and a `bt!` takes 64");
    assert_refused(nested(200), "is more than 128 nodes deep");
    assert_refused(nested(10_000), "elements nest more than 256 deep");
    assert_refused(tree(&format!("<Sequence>{}</Sequence>", "<A/>".repeat(256))), "256 children");
    for code in ["(".repeat(10_000), "1+".repeat(10_000), "a=".repeat(10_000)] {
        assert_refused(tree(&format!(r#"<Script code="{code}"/>"#)), "more than 100 operators");
    }

    let doubling = (0..40).map(|n| {
        let next = format!(r#"<SubTree ID="T{}"/>"#, n + 1);
        format!(r#"<BehaviorTree ID="T{n}"><Sequence>{next}{next}</Sequence></BehaviorTree>"#)
    });
    let trees = doubling.collect::<String>() + r#"<BehaviorTree ID="T40"><A/></BehaviorTree>"#;
    assert_refused(file(&trees), "more than 20000 nodes");
    let wordy = trees.replace("<A/>", &format!(r#"<A text="{}"/>"#, "x".repeat(1 << 16)));
    assert_refused(file(&wordy), "more than 4 MiB of text");
}
