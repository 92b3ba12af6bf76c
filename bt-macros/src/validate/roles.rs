//! Refuses a `#[cfg]` that would move another child into a different role.
//!
//! It tries every configuration, so the answer is the same on every target. A child and its
//! alternative under `not(…)` therefore pass.

use bt_syntax::catalog::{Arity, Flow, Kind};
use bt_syntax::errors::Errors;
use bt_syntax::parse::{Block, Cfg};
use bt_syntax::tokens::{expressions, flatten, group};
use proc_macro2::{Delimiter, TokenTree};

/// Each one doubles the configurations.
const MAX_OPTIONS: usize = 10;
/// What is nested deeper counts as one option.
const MAX_DEPTH: usize = 16;

/// Whether each child has the same role in every configuration that keeps it.
pub fn are_fixed(kind: Kind, block: &Block, errors: &mut Errors) -> bool {
    let row = kind.row();
    let by_last = row.flow == Flow::BodyThenLast;
    let by_place = !matches!(row.arity, Arity::Leaf | Arity::One | Arity::TwoOrMore);
    if !block.is_whole || !(by_last || by_place) {
        return true;
    }
    let mut children: Vec<&[Cfg]> = block.cfgs.iter().map(Vec::as_slice).collect();
    if by_last {
        // Counted from the end, and only as far as the first that is always there.
        children.reverse();
        let always = children.iter().position(|cfgs| cfgs.is_empty());
        children.truncate(always.map_or(usize::MAX, |at| at + 1));
    }
    let mut options = Vec::new();
    let conditions: Vec<_> =
        children.iter().map(|cfgs| Condition::of(cfgs, &mut options)).collect();
    let (before, message) = if options.len() > MAX_OPTIONS {
        (
            children.len(),
            format!(
                "the children of one `{kind}` depend on at most {MAX_OPTIONS} `cfg` options; put the alternatives in a `Sequence`"
            ),
        )
    } else if let Some(moved) = first_to_move(&conditions, options.len(), by_last) {
        (
            moved,
            format!(
                "leaving this out would give another child of `{kind}` a different role; add one for `#[cfg(not(…))]` beside it, such as `AlwaysSuccess`"
            ),
        )
    } else {
        return true;
    };
    if let Some(cfg) = children.iter().take(before).rev().find_map(|cfgs| cfgs.first()) {
        errors.at(cfg.span, message);
    }
    false
}

/// The first child whose place differs between configurations. With `only_first_differs`, all
/// places after the first are alike.
fn first_to_move(
    children: &[Condition],
    options: usize,
    only_first_differs: bool,
) -> Option<usize> {
    let mut roles = vec![None; children.len()];
    let each = (0..1 << options).filter_map(|configuration| {
        let all = children.iter().zip(&mut roles).enumerate();
        let kept = all.filter(|(_, (child, _))| child.holds(configuration));
        let moved = kept.enumerate().filter_map(|(place, (index, (_, known)))| {
            let role = if only_first_differs { place.min(1) } else { place };
            (*known.get_or_insert(role) != role).then_some(index)
        });
        moved.min()
    });
    each.min()
}

enum Condition {
    /// By its index, which is its bit in a configuration.
    Option(usize),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Condition {
    /// Adds the options that are new to `options`.
    fn of(cfgs: &[Cfg], options: &mut Vec<String>) -> Self {
        let each =
            cfgs.iter().flat_map(|cfg| Self::list(&flatten(cfg.predicate.clone()), options, 0));
        Self::All(each.collect())
    }

    fn list(tokens: &[TokenTree], options: &mut Vec<String>, depth: usize) -> Vec<Self> {
        let items = expressions(tokens).filter(|item| !item.is_empty());
        items.map(|item| Self::read(item, options, depth)).collect()
    }

    fn read(tokens: &[TokenTree], options: &mut Vec<String>, depth: usize) -> Self {
        let word = tokens.first().map(ToString::to_string).unwrap_or_default();
        let inside = group(tokens.get(1), Delimiter::Parenthesis).filter(|_| depth < MAX_DEPTH);
        let list = inside.map(|inside| Self::list(&flatten(inside.stream()), options, depth + 1));
        let mut option = |name: String| {
            Self::Option(options.iter().position(|known| *known == name).unwrap_or_else(|| {
                options.push(name);
                options.len() - 1
            }))
        };
        match (word.as_str(), list) {
            ("not", Some(list)) => Self::Not(Box::new(Self::All(list))),
            ("all", Some(list)) if !list.is_empty() => Self::All(list),
            ("any", Some(list)) if !list.is_empty() => Self::Any(list),
            // A constant is a switch that the user flips by hand.
            ("any", Some(_)) | ("false", None) => option("false".into()),
            ("all", Some(_)) | ("true", None) => Self::Not(Box::new(option("false".into()))),
            _ => option(tokens.iter().map(ToString::to_string).collect()),
        }
    }

    fn holds(&self, configuration: u32) -> bool {
        match self {
            Self::Option(index) => configuration >> index & 1 == 1,
            Self::Not(inner) => !inner.holds(configuration),
            Self::All(list) => list.iter().all(|inner| inner.holds(configuration)),
            Self::Any(list) => list.iter().any(|inner| inner.holds(configuration)),
        }
    }
}
