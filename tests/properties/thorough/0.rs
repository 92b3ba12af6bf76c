//! One share of every set. There are 8, so that each builds within 2 GB.

#![allow(dead_code, unused, reason = "what is used depends on the seeds")]

macro_rules! trees {
    ($set:ident, $first:literal, $few:literal, $many:literal) => {
        tree_generator::$set!($first, $many, share 0 of 8);
    };
}

include!("../sets.rs");
