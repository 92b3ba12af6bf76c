//! `Let`, and subtrees that are made at their start.

use bt_syntax::catalog::FIRST;
use quote::ToTokens;

use super::{anonymous, assert_passes, assert_refused, valid};

#[test]
fn a_local_has_its_name_type_and_function() {
    for ty in
        ["u8", "Result<A, B>", "Box<dyn Iterator<Item = u8>>", "fn(&u8) -> &u8", "&'static str"]
    {
        let (_, root) = valid(&format!(
            "tree T for C {{ Let(cup: {ty}= |c| c.f::<A, B>(), preempts = false) {{ Action(f) }} }}"
        ));
        let local = root.arguments.local(FIRST).unwrap();
        assert_eq!(local.ty.to_token_stream().to_string().replace(' ', ""), ty.replace(' ', ""));
        assert!(local.name == "cup" && local.make.closure().is_some() && !root.is_command());
        assert_eq!(root.caption, "cup, preempts = false");
    }
}

#[test]
fn only_an_anonymous_tree_may_leave_part_of_the_type_open() {
    for (ty, words) in
        [("Vec<_>", "in place of `_`"), ("&u8", "cannot borrow"), ("Cup<'_>", "cannot borrow")]
    {
        let node = format!("Let(cup: {ty} = f) {{ Action(f) }}");
        assert_refused(&node, words);
        assert_eq!(anonymous(&node), [""; 0]);
    }
}

#[test]
fn closures_guards_and_errors_see_a_local() {
    let nodes = [
        "Action(|c| *n += 1, on_halted = move |c| c.n = *n)",
        "Repeat(|c| *n, every = |c| n.period(), while = |c| *n > 1) { Action(f) }",
        "Retry(3, pause = (|c| n.low())..|c| n.high()) { Action(f) }",
        "Switch(|c| *n) { m if m > *n => Action(f), n if n > 1 => Action(f) }",
        "Switch(f) { m => Let(m: u8 = |c| *n) { Action(|c| *m += 1) }, _ => Action(f) }",
        "OnError(|c, e: E| *n += 1) { Probe(f, else = Fault(*n)) }",
        "SubTree(|c| Grasp::new(*n), view = |c| View { n })",
        "Let(n: u8 = |c| *n + 1) { Watch(n = |c| *n) { Action(f) } }",
        "Async(|c| { let n = *n; async move { n } }, on_done = |c, output| *n = output)",
        "Action(Value { n: 1 })",
    ];
    for node in nodes {
        assert_passes(&format!(
            "Sequence {{ Let(n: u8 = f) {{ {node} }}, Repeat(n) {{ Action(f) }} }}"
        ));
    }
    assert_passes("Let(n: fn() = n) { Action(f) }");
    assert_eq!(anonymous("Let(n: u8 = f) { Action({ let a = 1; move |c| *n += a }) }"), [""; 0]);
}

#[test]
fn nothing_else_sees_a_local() {
    let nodes = [
        "Sleep(n)",
        "Action(n)",
        "Action(f, on_halted = n)",
        "Action(Value::new(n))",
        "Action({ let a = *n; move |c| c.n = a })",
        "Repeat(n + 1) { Action(f) }",
        "Retry(3, pause = (|c| n.low())..n) { Action(f) }",
        "Parallel(success = n) { Action(f), Action(f) }",
        "SubTree(Grasp::new(n))",
        "Let(m: u8 = n) { Action(f) }",
    ];
    for node in nodes {
        assert_refused(&format!("Let(n: u8 = f) {{ Inverter {{ {node} }} }}"), "write a closure");
    }
    assert_refused(
        "Let(n: u8 = f) { Switch(f) { n => Action(|c| *n = 1), _ => Action(f) } }",
        "only the guard",
    );
    for future in ["async move { *n }", "async { n.send().await }"] {
        assert_refused(&format!("Let(n: u8 = f) {{ Async(|c| {future}) }}"), "cannot borrow `n`");
    }
    assert_passes("Let(n: &'static Bus = f) { Async(|c| async { n.send().await }) }");
}

#[test]
fn a_named_tree_reads_a_subtrees_type_from_its_closure() {
    let cases = [
        ("SubTree(|c| Grasp::new(c.cup))", "Grasp"),
        (
            "SubTree(move |c: &mut C| { let cup = c.cup; { arm::Grasp::<P>::new(cup) } })",
            "arm::Grasp::<P>",
        ),
        ("SubTree(|c| -> Grasp<P> { grasp(c) }, context = f)", "Grasp<P>"),
        ("SubTree::<Grasp>(|c| grasp(c))", "Grasp"),
    ];
    for (node, ty) in cases {
        let (_, root) = valid(&format!("tree T for C {{ {node} }}"));
        assert_eq!(root.arguments.maker(FIRST).unwrap().ty.to_string().replace(' ', ""), ty);
        assert!(root.label == "Grasp" && root.is_command(), "{node}");
    }
    for body in ["grasp(c)", "GRASP", "if c.left { Grasp::new(1) } else { Grasp::new(2) }"] {
        assert_refused(&format!("SubTree(|c| {body})"), "`SubTree::<Type>(…)`");
        assert_eq!(anonymous(&format!("SubTree(|c| {body})")), [""; 0]);
    }
    assert_refused("SubTree(|c| T::new())", "cannot hold itself");
    assert_refused("SubTree(|c| Grasp)", "not its type");
}
