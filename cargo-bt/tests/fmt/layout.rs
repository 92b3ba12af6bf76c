//! What a tree looks like afterwards.

use crate::formatted;

const MESSY: &str = include_str!("samples/messy.txt");
const TIDY: &str = include_str!("samples/tidy.txt");

#[test]
fn every_construct_has_its_place() {
    assert_eq!(formatted("", MESSY), TIDY);
}

#[test]
fn line_ends_a_byte_order_mark_and_a_shebang_survive() {
    let windows = |text: &str| format!("\u{feff}#!/bin/run it's\r\n{}", text.replace('\n', "\r\n"));
    assert_eq!(formatted("", &windows(MESSY)), windows(TIDY));
}

#[test]
fn width_and_indentation_are_rustfmts() {
    let tree = "bt! { tree T for R { Action(|robot| robot.drive(), on_halted = stop) } }";
    assert_eq!(
        formatted("max_width = 40\nhard_tabs = true", tree),
        "bt! {\n\ttree T for R {\n\t\tAction(\n\t\t\t|robot| robot.drive(),\n\t\t\ton_halted = stop,\n\t\t)\n\t}\n}",
    );
    assert_eq!(
        formatted("max_width = 70\ntab_spaces = 2", tree),
        "bt! {\n  tree T for R { Action(|robot| robot.drive(), on_halted = stop) }\n}",
    );
}

#[test]
fn a_wide_label_counts_by_its_columns() {
    let tree = "bt! { tree T for R { \"電池電池\": A } }";
    assert_eq!(formatted("max_width = 38", tree), tree);
    assert_ne!(formatted("max_width = 37", tree), tree);
}

#[test]
fn what_is_no_tree_or_asks_to_be_skipped_stays() {
    let text = r#"
        macro_rules! wrap { ($node:expr) => { bt!{for R{Inverter{$node}}} }; }
        fn template() { quote!(bt!{for #context{A}}); }
        // bt!{for R{A}}
        const TEXT: &str = "bt!{for R{A}}";
        #[rustfmt::skip]
        bt!{tree T for R{A}}
        #[rustfmt::skip::macros(other, bt)]
        fn f() { bt!{for R{A}} }
        #[cfg_attr(rustfmt, rustfmt::skip)]
        fn g() { bt!{for R{A}} }
        #[cfg_attr(any(), rustfmt_skip)]
        bt!{tree T for R{A}}
        mod skipped { #![rustfmt::skip] bt!{tree T for R{A}} }
    "#;
    let (messy, tidy) = ("bt!{tree U for R{A}}", "bt! { tree U for R { A } }");
    assert_eq!(formatted("", &format!("{text}{messy}")), format!("{text}{tidy}"));
    assert_eq!(formatted("disable_all_formatting = true", messy), messy);
}

#[test]
fn the_deepest_tree_is_formatted_past_the_width() {
    let tree =
        format!("bt!{{tree T for R{{{}Action(a){}}}}}", "Inverter{".repeat(63), "}".repeat(63));
    let leaf = format!("\n{}Action(a),\n", "    ".repeat(65));
    assert!(formatted("", &tree).contains(&leaf));
}

#[test]
fn without_small_heuristics_only_the_width_breaks_a_line() {
    let children = ["AlwaysSuccess"; 5].join(", ");
    let tree = format!("bt! {{\n    for R {{\n        Sequence {{ {children} }}\n    }}\n}}");
    let off = "use_small_heuristics = 'Off'\nmax_width = 96";
    assert_eq!(formatted(off, &tree), tree);
    assert_ne!(formatted(&format!("{off}\nfn_call_width = 40"), &tree), tree);
}

#[test]
fn a_tree_in_a_tree_settles_at_every_length() {
    let settings = "tab_spaces = 8\nmax_width = 60";
    let tree = |length| format!("bt!{{for R{{A(bt!{{for H{{{}}}}})}}}}\n", "A".repeat(length));
    let once = formatted(settings, &(15..28).map(tree).collect::<String>());
    assert_eq!(once.lines().find(|line| line.len() > 60), None);
    assert_eq!(formatted(settings, &once), once);
}

#[test]
fn errors_in_headers_and_locals_are_tidied() {
    let messy = "\
bt!{tree T<E>(n:u8)for &mut  Link<'_>else Fault< E >where E:Copy{Let(cup:Result<u8,E>=|l|l.cup(),preempts=false){Suspend(while=low){Watch(speed=|l|l.speed,type=kind){SubTree(|l|Grasp::new(*cup))}}}}}
bt!{for  (A,B)  else  E{Let(x /* kept */ :u8=f){A}}}
bt!{pub tree WithAVeryLongName(first_parameter:u8,second_parameter:u8)for AVeryLongContext else AVeryLongError{A}}
bt!{tree U for C /* kept */ else E{A}}
";
    let tidy = "\
bt! {
    tree T<E>(n: u8) for &mut Link<'_> else Fault<E>
    where
        E: Copy,
    {
        Let(cup: Result<u8, E> = |l| l.cup(), preempts = false) {
            Suspend(while = low) {
                Watch(speed = |l| l.speed, type = kind) { SubTree(|l| Grasp::new(*cup)) },
            },
        }
    }
}
bt! { for (A, B) else E { Let(x /* kept */ :u8 = f) { A } } }
bt! {
    pub tree WithAVeryLongName(
        first_parameter: u8,
        second_parameter: u8,
    ) for AVeryLongContext else AVeryLongError {
        A
    }
}
bt! { tree U for C /* kept */ else E { A } }
";
    assert_eq!(formatted("", messy), tidy);
    assert_eq!(formatted("", tidy), tidy);
}
