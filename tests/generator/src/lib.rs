//! Writes the trees of the property tests, since a tree has to exist at compile time.
//!
//! Each macro expands to calls of the caller's `case! { name [named trees] { tree } }`.

mod positions;
mod random;

use proc_macro::TokenStream;

/// Every built-in inner node, with each sort of leaf in each of its positions.
#[proc_macro]
pub fn leaves_in_every_position(_: TokenStream) -> TokenStream {
    tokens(&positions::cases())
}

/// Trees around the size at which one byte no longer says where they are running.
#[proc_macro]
pub fn crowded_trees(_: TokenStream) -> TokenStream {
    tokens(&positions::crowded_cases())
}

/// Random trees that mix every node: `random_trees!(first_seed, count)`.
///
/// # Panics
///
/// Unless it is given two numbers.
#[proc_macro]
pub fn random_trees(input: TokenStream) -> TokenStream {
    let input = input.to_string();
    let numbers: Vec<u64> =
        input.split(',').map(|number| number.trim().parse().expect("a number")).collect();
    let [first_seed, count] = numbers[..] else { panic!("expected a first seed and a count") };
    tokens(&(first_seed..first_seed + count).map(random::case).collect::<String>())
}

fn tokens(source: &str) -> TokenStream {
    source.parse().expect("the generator writes balanced tokens")
}
