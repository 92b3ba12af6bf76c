//! A difference is told and left as a comment. An exact translation has no warning.

use super::{assert_has, file, imported};

#[test]
fn differences_are_warned_of() {
    let cases = [
        (r#"<Timeout msec="5"><A/></Timeout>"#, "halts it between ticks"),
        (r#"<Repeat num_cycles="{laps}"><A/></Repeat>"#, "reads it on every tick"),
        (r#"<ScriptCondition code="ready"/>"#, "if nothing has set `ready` yet"),
        (r#"<ScriptCondition code="1 == RED"/>"#, "`RED` is taken for an enumerator"),
        (r#"<A _onHalted="h := 1"/>"#, "twice for a running one"),
        (r#"<Precondition if="true"><A/></Precondition>"#, "keeps it true until the child"),
        (r#"<Parallel><A _skipIf="true"/><B/></Parallel>"#, "asks it again on every tick"),
        ("<SequenceWithMemory><RunOnce><A/></RunOnce><B/></SequenceWithMemory>", "yields after a"),
        (r#"<Mine><A _skipIf="true"/></Mine>"#, "`Mine` sees a skipped child succeed"),
        ("<Fallback><ForceSuccess><RunOnce><A/></RunOnce></ForceSuccess><B/></Fallback>", "treats"),
        ("<WhileDoElse><A/><B/></WhileDoElse>", "may reuse a stateful action's last result"),
        (r#"<TryCatch catch_on_halt="true"><A/><B/></TryCatch>"#, "gives it one tick"),
        (r#"<WasEntryUpdated entry="x"/>"#, "other code must set the flag too"),
        (r#"<Script code="n := 1; n /= 2"/>"#, "`n` holds fractions here"),
        (r#"<Inverter typo="1"><A/></Inverter>"#, "`Inverter` has no port `typo`"),
    ];
    let (folder, output) = imported(&one_tree_a_line(&cases.map(|(body, _)| body.to_owned())));
    let comments = folder.read("out/trees.rs").replace("//", "");
    for (line, (_, part)) in (2..).zip(cases) {
        let place = format!("tree.xml:{line}");
        let mut warnings =
            output.errors.lines().filter_map(|l| l.strip_prefix(&format!("warning: {place}: ")));
        let warning = warnings.find(|warning| warning.contains(part)).expect(part);
        assert_has(&comments, &format!("Warning ({place}): {warning}"));
    }
}

#[test]
fn exact_translations_are_not() {
    let cases = [
        (r#"<A _skipIf="p"/>"#, "Fallback { Condition(|c| c.p), Action(A::default()) }"),
        (r#"<A _while="p"/>"#, "ReactiveFallback { Condition(|c| !c.p), Action(A::default()) }"),
        (
            r#"<Fallback><A _skipIf="p"/><B/></Fallback>"#,
            "Sequence { Condition(|c| !c.p), Action(A",
        ),
        (r#"<Repeat num_cycles="2"><A _skipIf="p"/></Repeat>"#, "Repeat(2, while = |c| !c.p)"),
        (r#"<RunOnce><Script code="p = false"/></RunOnce>"#, "RunOnce { Action(|c| c.p ="),
        (r#"<Timeout msec="0"><Sleep msec="2000"/></Timeout>"#, "true), Sleep(2s) }"),
    ];
    let bodies =
        cases.map(|(body, _)| format!(r#"<Sequence><Script code="p := true"/>{body}</Sequence>"#));
    let (folder, output) = imported(&one_tree_a_line(&bodies));
    assert_eq!(output.errors, "");
    for (_, rust) in cases {
        assert_has(&folder.read("out/trees.rs"), rust);
    }
}

fn one_tree_a_line(bodies: &[String]) -> String {
    let trees = bodies
        .iter()
        .enumerate()
        .map(|(n, body)| format!(r#"<BehaviorTree ID="T{n}">{body}</BehaviorTree>"#));
    file(&trees.collect::<Vec<_>>().join("\n"))
}
