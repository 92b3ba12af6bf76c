//! Which trees pass. `tests/ui` shows the errors as users see them.

mod locals;
mod suspending;

use bt_syntax::errors::Errors;
use bt_syntax::parse::{self, Header, Parsed};
use quote::quote;

use crate::model::ValidNode;

/// Reads a tree in which every `#[cfg]` holds, or none does.
fn read(cfgs_hold: bool, tree: &str, errors: &mut Errors) -> syn::Result<(Header, ValidNode)> {
    let (tree, answers): (proc_macro2::TokenStream, _) = (tree.parse().unwrap(), [cfgs_hold; 32]);
    let Parsed::Tree { header, body, .. } =
        parse::invocation(quote!(bt_core [#(#answers)*] #tree), errors)?
    else {
        panic!("too many predicates");
    };
    let root = super::root(&header, body, errors);
    Ok((*header, root))
}

pub fn errors_with(cfgs_hold: bool, tree: &str) -> Vec<String> {
    let mut errors = Errors::default();
    let fatal = read(cfgs_hold, tree, &mut errors).err();
    errors.into_iter().chain(fatal).map(|error| error.to_string()).collect()
}

#[track_caller]
pub fn valid(tree: &str) -> (Header, ValidNode) {
    assert_eq!(errors_with(true, tree), [""; 0], "{tree}");
    read(true, tree, &mut Errors::default()).unwrap()
}

fn named(node: &str) -> Vec<String> {
    errors_with(true, &format!("tree T for C {{ {node} }}"))
}

fn anonymous(node: &str) -> Vec<String> {
    errors_with(true, &format!("for C {{ {node} }}"))
}

#[track_caller]
fn assert_passes(node: &str) {
    assert_eq!(named(node), [""; 0], "{node}");
}

#[track_caller]
fn assert_refused(node: &str, words: &str) {
    let errors = named(node);
    assert!(matches!(&errors[..], [only] if only.contains(words)), "{node}: {errors:?}");
}

const WORK: &str = "Action(f, on_halted = g)";

#[test]
fn an_order_is_needed_exactly_where_a_command_comes_before_clean_up() {
    // Whether each is a command, and whether it is clean-up.
    let nodes = [
        ("Action(|c| ())", true, false),
        ("Action(f)", true, false),
        ("Action::<fn(&mut C)>(|c| ())", true, false),
        ("Action(f, preempts = false)", false, false),
        ("Action(Value)", true, true),
        (WORK, true, true),
        ("PollFn(f)", true, false),
        ("PollFn(f, on_halted = g)", true, true),
        ("Async::<F>(f)", true, true),
        ("Scope(enter = f) { Sleep(1s) }", true, false),
        ("Scope(exit = f) { Sleep(1s) }", true, true),
        ("Scope(on_halted = f) { Sleep(1s) }", true, true),
        ("Finally { Sleep(1s), Sleep(1s) }", true, true),
        ("Decorator(D) { Sleep(1s) }", true, true),
        ("Decorator(D, preempts = false) { Sleep(1s) }", false, true),
        ("Control(D, preempts = false) { Sleep(1s), Action(f) }", true, true),
        ("SubTree(S::new())", true, true),
        ("Using { Sleep(1s), Sleep(1s), Sleep(1s) }", true, true),
        ("Let(x: u8 = f) { Sleep(1s) }", true, true),
        ("Let(x: u8 = f, preempts = false) { Sleep(1s) }", false, true),
        ("Suspend(while = f) { Watch(x = f) { Sleep(1s) } }", false, false),
        ("Inverter { Sequence { Condition(Value), Probe(f), WaitUntil(f) } }", false, false),
    ];
    for (earlier, is_command, _) in nodes {
        for (later, _, is_clean_up) in nodes {
            for kind in ["ReactiveSequence", "ReactiveFallback", "WhileDoElse"] {
                let children = format!("{{ {earlier}, Condition(f), Inverter {{ {later} }} }}");
                let marks = if is_command && is_clean_up { 2 } else { 0 };
                assert_eq!(named(&format!("{kind} {children}")).len(), marks, "{kind} {children}");
                assert_passes(&format!("{kind}(start_first) {children}"));
            }
        }
    }
    assert_passes(&format!("ReactiveSequence(halt_first) {{ Action(f), {WORK} }}"));
    assert_passes(&format!("WhileDoElse {{ Condition(f), {WORK}, {WORK} }}"));
    assert_eq!(anonymous("ReactiveSequence { Action(f), Action(|c| ()) }").len(), 0);
    assert_eq!(anonymous("ReactiveSequence { Action(f), Action(may_be_a_value) }").len(), 2);
}

#[test]
fn halt_first_alone_is_offered_only_if_it_would_not_restart_the_work_on_every_tick() {
    let cases = [
        ("ReactiveFallback", "Sequence { Condition(f), Action(f) }", false),
        ("ReactiveFallback", "Sequence { Action(f), Condition(f) }", true),
        ("ReactiveFallback", "Sequence { ForceSuccess { Probe(f) }, Action(f) }", true),
        ("ReactiveFallback", "Inverter { Fallback { Condition(f), Action(f) } }", false),
        ("ReactiveFallback", "IfThenElse { Condition(f), Action(f) }", false),
        ("ReactiveSequence", "Action(f)", true),
        ("ReactiveSequence", "Condition(f), Action(f)", true),
        ("ReactiveSequence", "Fallback { Condition(f), Action(f) }", false),
        ("ReactiveSequence", "Fallback { Condition(f), Action(f) }, Action(f)", true),
        ("ReactiveSequence", "ForceSuccess { Sequence { Condition(f), Action(f) } }", false),
        ("ReactiveSequence", "Parallel { Condition(f), Action(f) }", true),
        ("ReactiveSequence", "Switch(f) { 0 => Action(f), _ => AlwaysSuccess }", false),
        ("ReactiveSequence", "Switch(f) { 0 => Action(f), _ => Action(g) }", true),
        ("ReactiveSequence", "TryCatch { Condition(f), Action(f) }", false),
        ("ReactiveSequence", "RunOnce { Action(f) }", false),
        ("ReactiveSequence", "SubTree(S::new(), context = f)", false),
        ("ReactiveSequence", "SubTree(S::new(), view = f)", true),
        ("ReactiveSequence", "SubTree(|c| S::new())", true),
        ("ReactiveSequence", "Let(x: u8 = f) { Condition(f) }", true),
    ];
    for (kind, earlier, is_guard) in cases {
        let error = named(&format!("{kind} {{ {earlier}, {WORK} }}")).remove(0);
        for fix in ["`Probe`", "`preempts = false`", "`Condition` in front"] {
            assert_eq!(error.contains(fix), is_guard, "{earlier}: {error}");
        }
        assert!(error.contains("(halt_first)"), "{error}");
        assert!(error.lines().last().unwrap().contains("(start_first)"), "{error}");
    }
}

#[test]
fn a_binding_is_refused_wherever_rust_would_see_it() {
    let nodes = [
        "Action(|r| r.n = grams)",
        "Action(|r| r.n = r#grams)",
        r#"Action(|r| println!("{grams}"))"#,
        "Action(|r| r.load = Load { grams })",
        "Action(|r| { let grams = grams + 1; r.n = grams })",
        "Action(|r| { { let grams = 1; } r.n = grams })",
        "Action(|r| if let Some(grams) = r.x {} else { r.n = grams })",
        "Action(Carry::new(grams))",
        "SubTree::<S>(bt! { for u8 { Inverter { Action(|n| *n = grams) } } })",
        "Action(f, on_halted = |r| r.n = grams)",
        "Inverter { Repeat(grams) { AlwaysSuccess } }",
        "OnError(h) { Probe(f, else = Fault(grams)) }",
        "Switch(|r| grams) { 0 => AlwaysSuccess, _ => AlwaysFailure }",
        "Switch(f) { n if n > grams => AlwaysSuccess, _ => AlwaysFailure }",
    ];
    let arms = [
        "Some(grams)",
        "A { grams, .. } | B(ref grams)",
        "grams @ 1..",
        "x if let Some(grams) = x",
    ];
    for (node, arm) in nodes.iter().flat_map(|node| arms.map(|arm| (node, arm))) {
        let switch = format!("Switch(f) {{ {arm} => {node}, _ => AlwaysFailure }}");
        assert_refused(&switch, "bindings reach only the guard");
    }
}

#[test]
fn a_name_that_is_not_the_binding_passes() {
    let nodes = [
        "Action(|grams| *grams = 1)",
        "Action(|r| r.grams = units::grams(r.grams()))",
        "Action(|r| { let grams = r.n; r.load = Load { grams } })",
        "Action(|r| r.load = Load { grams: 1 })",
        "Action(|r| for grams in 0..3 { r.n += grams })",
        "Action(|r| matches!(r.x, Some(grams) if grams > 1))",
        "Action(|r| { r.n = grams(); fn grams() -> u8 { 1 } })",
        "Action(|r| { use units::grams; r.n = grams(1) })",
        r#"Action(|r| println!("{grams}", grams = 1))"#,
        "Action(|r| r.x = None)",
        "SubTree::<S>(bt! { for u8 { Action(|grams| *grams = 1) } })",
        "SubTree::<S>(bt! { for u8 { Switch(f) { grams if grams > 1 => Action(f), _ => Action(f) } } })",
        "Switch(f) { Some(grams) if grams > 1 => AlwaysSuccess, _ => AlwaysFailure }",
    ];
    for node in nodes {
        assert_passes(&format!(
            "Switch(f) {{ (grams, None) if grams > 1 => {node}, _ => Action(|r| r.n = grams) }}"
        ));
    }
}

/// Each letter is a child: `x` is always there, and `A` is under the opposite of `a`.
fn with_cfgs(kind: &str, children: &str) -> [Vec<String>; 2] {
    let children = children.chars().map(|child| match child {
        'x' => "AlwaysSuccess".to_owned(),
        '0' => "#[cfg(any())] AlwaysSuccess".to_owned(),
        '1' => "#[cfg(all())] AlwaysSuccess".to_owned(),
        'a'..='z' => format!("#[cfg({child})] AlwaysSuccess"),
        _ => format!("#[cfg(not({}))] AlwaysSuccess", child.to_ascii_lowercase()),
    });
    let tree = format!("for C {{ {kind} {{ {} }} }}", children.collect::<Vec<_>>().join(","));
    [true, false].map(|holds| errors_with(holds, &tree))
}

#[test]
fn a_cfg_that_moves_another_child_is_refused_whether_or_not_it_holds() {
    let cases = [
        ("IfThenElse", &["xax", "axx", "x0x", "x1x", "xab", "xaAbx", "xaax"][..]),
        ("WhileDoElse", &["xax", "axx"]),
        ("Finally", &["ax", "xax", "axx"]),
        ("Using", &["axx", "xaxx"]),
        ("Suspend(while = f)", &["ax"]),
        ("TryCatch", &["xxa", "xxab", "xaAb"]),
    ];
    for (kind, children) in cases.iter().flat_map(|(kind, all)| all.iter().map(move |c| (kind, c)))
    {
        for errors in with_cfgs(kind, children) {
            let is_refused = matches!(&errors[..], [only] if only.contains("a different role"));
            assert!(is_refused, "{kind} {children}: {errors:?}");
        }
    }
}

#[test]
fn a_cfg_that_moves_no_other_child_passes() {
    let cases = [
        ("IfThenElse", &["xxa", "xaAx", "aAxx", "x01x", "aAbBc"][..]),
        ("Finally", &["xaA", "aAx"]),
        ("Suspend(while = f)", &["xa", "aAx"]),
        ("TryCatch", &["axx", "xax", "xxaA", "xabcdefghijklmnx"]),
        ("Sequence", &["axbxc"]),
    ];
    for (kind, children) in cases.iter().flat_map(|(kind, all)| all.iter().map(move |c| (kind, c)))
    {
        // Here `a` and `not(a)` get the same answer, so the number of children may be wrong.
        for error in with_cfgs(kind, children).concat() {
            assert!(error.contains("children, but has"), "{kind} {children}: {error}");
        }
    }
    assert!(
        with_cfgs("Finally", "aAbBcCdDeEfFgGhHiIjJkK")[0][0].contains("at most 10 `cfg` options")
    );
}

#[test]
fn a_header_may_let_errors_leave() {
    for header in ["for C else Fault<u8>", "tree T<E> for impl A + B else Fault<u8> where E: Copy"]
    {
        let (header, root) = valid(&format!("{header} {{ Probe(f, else = Fault::A) }}"));
        let error = header.error.unwrap();
        assert_eq!(quote!(#error).to_string(), "Fault < u8 >");
        assert!(root.arguments.code("else").is_some());
    }
}

#[test]
fn a_watch_keeps_its_names_in_order() {
    let (_, root) =
        valid("for C { Watch(speed = f, r#type = |c| c.kind, else = g) { Action(f) } }");
    let names: Vec<_> = root.arguments.watched().map(|value| value.name.as_str()).collect();
    assert_eq!((names, root.caption.as_str()), (vec!["speed", "type", "else"], ""));
}
