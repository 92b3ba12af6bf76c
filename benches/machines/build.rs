use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = env::var_os("OUT_DIR").expect("Cargo sets this");
    for (name, shape) in [
        ("sequence_10", shapes::sequence(10)),
        ("sequence_200", shapes::sequence(200)),
        ("finallys_10", shapes::finallys(10)),
        ("finallys_100", shapes::finallys(100)),
        ("levels_6", shapes::deep(6)),
        ("levels_60", shapes::deep(60)),
        ("leaves_1000", shapes::missions(1_000)),
    ] {
        let path = Path::new(&out).join(name);
        fs::write(path.with_extension("rs"), shapes::bt(&shape))?;
        fs::write(
            path.with_extension("peers.rs"),
            shapes::plan(&shape) + &shapes::stackbt(&shape),
        )?;
    }
    Ok(())
}
