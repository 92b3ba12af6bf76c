//! Prints the sample whose build `build-times` measures.

fn main() {
    println!(
        "use machines::world::*;\n{}{}",
        shapes::bt(&shapes::hundred_nodes()),
        shapes::ENTRY_POINTS
    );
}
