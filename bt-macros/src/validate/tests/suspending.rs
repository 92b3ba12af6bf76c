//! Where a `Finally` may be resumed.

use super::{errors_with, valid};

#[test]
fn a_finally_with_steps_is_refused_wherever_it_may_be_resumed() {
    let places = [
        ("tree T for C { @ }", false),
        ("#[derive(Clone)] tree T for C { @ }", false),
        ("for C { Suspend(while = f) { Action(f), @ } }", false),
        ("for C { Sequence { Suspend(while = f) { Action(f) }, @ } }", false),
        ("for C { Suspend(while = f) { Retry(3) { @ } } }", true),
        ("for C { Suspend(while = f) { Suspend(while = g) { Action(f), @ } } }", true),
        ("#[derive(Clone, serde::Serialize)] tree T for C { Inverter { @ } }", true),
        ("#[derive(Clone)] #[cfg_attr(a, derive(Deserialize))] tree T for C { @ }", true),
    ];
    let nodes = [
        ("Finally { Retry(3) { Action(f) }, Sequence { Action(f), SubTree(S::new()) } }", false),
        ("Using { Action(f), Sequence { Action(f), SubTree(S::new()) }, Action(f) }", false),
        ("Finally { Inverter { Sequence { Condition(f), Action(f) } }, Action(f) }", true),
        ("Finally { Retry(3) { SubTree(S::new()) }, Action(f) }", true),
    ];
    for (place, is_resumed) in places {
        for (node, has_steps) in nodes {
            let errors = errors_with(true, &place.replace('@', node));
            assert_eq!(errors.len(), usize::from(is_resumed && has_steps), "{place} {node}");
            assert!(errors.iter().all(|error| error.contains("`Using {")), "{errors:?}");
        }
    }
}

#[test]
fn a_derive_keeps_the_conditions_around_it() {
    let (header, _) = valid(
        "#[derive(Clone)] #[cfg_attr(a, doc = x, cfg_attr(b, derive(serde::Serialize)))] tree T for C { Action(f) }",
    );
    let [clone, serialize] = &header.named.unwrap().derives()[..] else { panic!("two derives") };
    assert!(
        clone.is("Clone")
            && !bt_syntax::parse::is_serde(&clone.path)
            && clone.conditions.is_empty()
    );
    let conditions: Vec<_> = serialize.conditions.iter().map(ToString::to_string).collect();
    assert!(bt_syntax::parse::is_serde(&serialize.path) && conditions == ["a", "b"]);
}
