//! Sets `cfg(merge_ticks)` for an optimised release build. `src/engine/mod.rs` says why.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(merge_ticks)");
    // A dev profile that optimises only its dependencies still instantiates trees without.
    if var("PROFILE").is_ok_and(|profile| profile == "release")
        && var("OPT_LEVEL").is_ok_and(|level| level != "0")
    {
        println!("cargo::rustc-cfg=merge_ticks");
    }
}
