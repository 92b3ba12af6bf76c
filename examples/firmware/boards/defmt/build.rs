//! Adds defmt's linker script.

fn main() {
    println!("cargo::rustc-link-arg=-Tdefmt.x");
}
