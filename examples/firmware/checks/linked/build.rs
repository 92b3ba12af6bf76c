//! Puts `memory/memory.x` before the board's own on ARM.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "arm") {
        println!("cargo::rustc-link-search={}/memory", env!("CARGO_MANIFEST_DIR"));
    }
    println!("cargo::rerun-if-changed=memory");
}
