//! Writes the trees of the property tests, since a tree has to exist at compile time.
//!
//! Each macro is given `(first, count)`, and expands to that many calls of the caller's
//! `case! { name [named trees] { tree } }`. From a set that has more trees, it takes them evenly.
//! With `(first, count, share 2 of 8)` it keeps every eighth of those, from the third on.

mod additions;
mod crowds;
mod positions;
mod random;
mod sleepy;
mod suspending;
mod text;

use additions::Addition::{self, Errors, Futures, Snapshots, Suspension, Values, Watches};
use proc_macro::TokenStream;

/// Every built-in inner node, with each sort of leaf in each of its positions.
#[proc_macro]
pub fn leaves_in_every_position(input: TokenStream) -> TokenStream {
    some_of(&positions::with_leaves(), &input)
}

/// Every inner node over `Finally` in each position: alone, nested, and in subtrees.
#[proc_macro]
pub fn wind_downs_under_every_parent(input: TokenStream) -> TokenStream {
    some_of(&positions::with_wind_downs(), &input)
}

/// Every sort of node as a child of a `Suspend`.
#[proc_macro]
pub fn every_node_suspended(input: TokenStream) -> TokenStream {
    some_of(&positions::with_suspension(), &input)
}

/// The same trees, where they can take snapshots.
#[proc_macro]
pub fn every_node_saved(input: TokenStream) -> TokenStream {
    let mut trees = positions::with_suspension();
    trees.retain(|tree| !tree.contains("Async(") && !tree.contains("bt!"));
    some_as(saved, &trees, &input)
}

/// Trees around the sizes at which a place outgrows a byte, or a tree is cut into functions.
#[proc_macro]
pub fn crowded_trees(input: TokenStream) -> TokenStream {
    some_of(&crowds::crowded(), &input)
}

/// Nodes that track many children at once, around the widths that fill a byte.
#[proc_macro]
pub fn wide_trees(input: TokenStream) -> TokenStream {
    some_of(&crowds::wide(), &input)
}

/// Random trees that mix every node, one for each seed.
#[proc_macro]
pub fn random_trees(input: TokenStream) -> TokenStream {
    random_with(&[], &input)
}

/// Random trees whose errors leave subtrees by an `else`.
#[proc_macro]
pub fn trees_with_errors(input: TokenStream) -> TokenStream {
    random_with(&[Errors], &input)
}

/// Random trees with `Let`, and with subtrees that are made at their start.
#[proc_macro]
pub fn trees_with_values(input: TokenStream) -> TokenStream {
    random_with(&[Values], &input)
}

/// Random trees with `Watch`.
#[proc_macro]
pub fn trees_with_watches(input: TokenStream) -> TokenStream {
    random_with(&[Watches], &input)
}

/// Random trees that have futures in named trees too.
#[proc_macro]
pub fn trees_with_futures(input: TokenStream) -> TokenStream {
    random_with(&[Futures], &input)
}

/// Random trees with errors, values, watches and futures together.
#[proc_macro]
pub fn trees_with_everything(input: TokenStream) -> TokenStream {
    random_with(&[Errors, Values, Watches, Futures], &input)
}

/// Random trees with `Suspend` and `Using`.
#[proc_macro]
pub fn suspended_trees(input: TokenStream) -> TokenStream {
    random_with(&[Suspension], &input)
}

/// Random trees with those, and with errors, values, watches and futures.
#[proc_macro]
pub fn suspended_trees_with_everything(input: TokenStream) -> TokenStream {
    random_with(&[Suspension, Errors, Values, Watches, Futures], &input)
}

/// Random named trees that take snapshots, with suspension, errors and values.
#[proc_macro]
pub fn saved_trees(input: TokenStream) -> TokenStream {
    random_with(&[Snapshots, Suspension, Errors, Values], &input)
}

/// A `held` before and after each sort of wait, under every inner node, in a loop.
#[proc_macro]
pub fn held_beside_every_wait(input: TokenStream) -> TokenStream {
    some_of(&positions::with_held_and_waits(), &input)
}

/// Random trees of waits, watchdogs, debounced guards and polled wind-downs, one for each seed.
#[proc_macro]
pub fn sleepy_trees(input: TokenStream) -> TokenStream {
    tokens(Request::read(&input).seeds().map(|seed| {
        let (named, tree) = sleepy::tree(seed as u64);
        anonymous(seed, named, &tree)
    }))
}

fn random_with(additions: &'static [Addition], input: &TokenStream) -> TokenStream {
    tokens(Request::read(input).seeds().map(|seed| random::case(seed as u64, additions)))
}

fn anonymous(index: usize, named: &str, tree: &str) -> String {
    let tree = text::numbered(tree);
    format!("case! {{ tree_{index} [{named}] {{ bt! {{ for World {{ {tree} }} }} }} }}")
}

fn saved(index: usize, tree: &str) -> String {
    let tree = text::numbered(tree);
    let derives = "#[derive(Clone, Serialize, Deserialize)]";
    format!(
        "case! {{ tree_{index} [bt! {{ {derives} tree Named for World {{ {tree} }} }}] {{ Named::new() }} }}"
    )
}

fn some_of(trees: &[String], input: &TokenStream) -> TokenStream {
    some_as(|index, tree| anonymous(index, "", tree), trees, input)
}

fn some_as(case: fn(usize, &str) -> String, trees: &[String], input: &TokenStream) -> TokenStream {
    let mut request = Request::read(input);
    request.count = request.count.min(trees.len());
    let index = |step| (request.first + step * trees.len() / request.count) % trees.len();
    tokens(request.steps().map(index).map(|index| case(index, &trees[index])))
}

#[derive(Clone, Copy)]
struct Request {
    first: usize,
    count: usize,
    share: usize,
    shares: usize,
}

impl Request {
    fn read(input: &TokenStream) -> Self {
        let input = input.to_string();
        let words = input.split([',', ' ', '\n']);
        match words.filter_map(|word| word.replace('_', "").parse().ok()).collect::<Vec<_>>()[..] {
            [first, count] => Self { first, count, share: 0, shares: 1 },
            [first, count, share, shares] => Self { first, count, share, shares },
            _ => panic!("expected `first, count` or `first, count, share 2 of 8`"),
        }
    }

    fn steps(self) -> impl Iterator<Item = usize> {
        (self.share..self.count).step_by(self.shares)
    }

    fn seeds(self) -> impl Iterator<Item = usize> {
        self.steps().map(move |step| self.first + step)
    }
}

fn tokens(cases: impl Iterator<Item = String>) -> TokenStream {
    text::with_orders(cases.collect()).parse().expect("the generator writes balanced tokens")
}
