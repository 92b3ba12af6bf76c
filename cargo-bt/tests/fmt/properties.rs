//! Random trees, with random space and comments between any two tokens.

use std::fmt::Write;

use bt_syntax::parse::{self, Block};
use bt_syntax::tokens::trees;
use fastrand::Rng;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::formatted;

const TREES: u64 = 24;

/// Spaces separate the tokens. `~` is a space inside one.
const HEADERS: &[&str] = &[
    "for Robot",
    "for & mut Board < '_ , P >",
    "# [ derive ( Clone ) ] pub const tree Name for Robot",
    "pub ( crate ) tree Name < 'a , P : Pin > ( speed : u8 , limit : & 'a Duration ) for Board < P > where P : Copy",
    "tree Name for impl Link",
];
const ARGUMENTS: &[&str] = &[
    "",
    "( go )",
    ":: < Grip < P , 2 > > ( Grip :: new ( 1 , 2 ) )",
    "( 1.5s , else = Fault :: Stuck )",
    "( 3 , pause = 2s .. 60s , while = | r | r . busy )",
    "( | r | r . level < 3 as u32 && low > 1 , on_halted = | r | r . stop ( ) )",
    "( | r | { r . say ( \"a~//~b\n~~c\" ) ; r . say ( r#\"}\n\t\"{\"# ) ; true } )",
    "( move | r | match r . mode { 0 => true , _ => false } )",
    "( bt ! { for Hand { Sequence { Action ( | h | h . say ( \"x\n~y\" ) ) , Sleep ( 2ms ) } } } )",
];
const PREFIXES: &[&str] = &["", "", "\"Label\" :", "\"電池~/*\" :"];
const PATTERNS: &[&str] =
    &["_", "Mode :: A | Mode :: B ( 1 ..= 3 )", "Point { x , .. } if x < limit"];
const ATTRIBUTES: &[&str] =
    &["", "", "", "", "# [ cfg ( all ( unix , feature = \"x\" ) ) ]", "///~Docs.\n"];

fn node(depth: u32, is_arm: bool, rng: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| *rng.choice(choices).unwrap();
    let arm = if is_arm { format!("{} =>", pick(PATTERNS)) } else { String::new() };
    let head = format!("{} {arm} {} Kind {}", pick(ATTRIBUTES), pick(PREFIXES), pick(ARGUMENTS));
    if depth == 0 || rng.u8(..3) == 0 {
        return head;
    }
    let has_arms = rng.u8(..4) == 0;
    let children: Vec<_> = (0..rng.u8(1..4)).map(|_| node(depth - 1, has_arms, rng)).collect();
    format!("{head} {{ {} {} }}", children.join(" , "), if rng.bool() { "," } else { "" })
}

/// The same trees for every `spacing`, with a comment after about one token in `rarity`.
fn file(spacing: u64, rarity: Option<u32>) -> String {
    let (mut text, mut noise) = (String::new(), Rng::with_seed(spacing));
    for seed in 0..TREES {
        let rng = &mut Rng::with_seed(seed);
        let tree = format!("{} {{ {} }}", rng.choice(HEADERS).unwrap(), node(3, false, rng));
        text += "bt! {";
        for token in tree.split(' ').filter(|token| !token.is_empty()) {
            text += &token.replace('~', " ");
            let number = text.len();
            match rarity.map(|rarity| noise.u32(..3 * rarity)) {
                Some(0) => writeln!(text, " // note{number}, {{"),
                Some(1) => write!(text, " /* note{number} /* \" */ */ "),
                Some(2) => write!(text, "\n\n// note{number}\n\n"),
                _ if token.ends_with('\n') => Ok(()),
                _ => write!(text, "{}", noise.choice([" ", "   ", "\t", "\n  "]).unwrap()),
            }
            .unwrap();
        }
        text += "}\n";
    }
    text
}

/// All but the commas and braces, which rustfmt adds and removes. [`shapes`] covers the tree's own.
fn words(tokens: TokenStream) -> Vec<String> {
    let each = tokens.into_iter().flat_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => words(group.stream()),
        TokenTree::Group(group) => [
            vec![format!("{:?}", group.delimiter())],
            words(group.stream()),
            vec!["end".to_owned()],
        ]
        .concat(),
        token => vec![token.to_string()],
    });
    each.filter(|word| word != ",").collect()
}

fn shapes(text: &str) -> Vec<String> {
    fn shape(block: &Block) -> String {
        let nodes = block.nodes.iter().map(|node| {
            let children = node.children.as_ref().map(shape).unwrap_or_default();
            format!("{}[{children}]", node.arguments.len())
        });
        nodes.collect::<Vec<_>>().join(" ")
    }
    let bodies = trees(text.parse().unwrap()).into_iter().filter_map(|token| match token {
        TokenTree::Group(tree) => Some(shape(&parse::source(&trees(tree.stream())).unwrap().1)),
        _ => None,
    });
    bodies.collect()
}

fn notes(text: &str) -> Vec<&str> {
    text.split("note").skip(1).filter_map(|rest| rest.split([' ', '\n', ',']).next()).collect()
}

#[track_caller]
fn assert_same<T: PartialEq + std::fmt::Debug>(after: &[T], before: &[T]) {
    let first = after.iter().zip(before).take_while(|(after, before)| after == before).count();
    let around =
        |list| <[T]>::iter(list).skip(first.saturating_sub(5)).take(10).collect::<Vec<_>>();
    assert_eq!(around(after), around(before));
}

#[test]
#[ignore = "takes seconds; `.ci/tests` runs it"]
fn tokens_and_comments_survive_and_a_second_run_changes_nothing() {
    for (settings, rarity) in
        [("", 40), ("max_width = 60\ntab_spaces = 8", 40), ("max_width = 60\nhard_tabs = true", 6)]
    {
        let before = file(0, Some(rarity));
        let after = formatted(settings, &before);
        assert_same(&words(after.parse().unwrap()), &words(before.parse().unwrap()));
        assert_same(&shapes(&after), &shapes(&before));
        assert!(notes(&before).len() > 30);
        assert_same(&notes(&after), &notes(&before));
        assert!(formatted(settings, &after) == after);
    }
}

#[test]
#[ignore = "takes seconds; `.ci/tests` runs it"]
fn spacing_does_not_matter_and_no_line_is_too_long() {
    let [first, second] = [1, 2].map(|spacing| formatted("", &file(spacing, None)));
    let lines: Vec<_> = first.lines().collect();
    assert_same(&second.lines().collect::<Vec<_>>(), &lines);
    assert_eq!(lines.iter().find(|line| line.chars().count() > 100 || line.ends_with(' ')), None);
}
