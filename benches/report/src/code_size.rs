//! Bytes of code and constants, without the leaves.

use anyhow::{Result, bail};
use object::read::archive::ArchiveFile;
use object::{File, Object, ObjectSection, ObjectSymbol, SectionKind};

/// How the three kinds of leaf appear in a mangled name.
pub const LEAVES: [&str; 3] =
    ["8machines5world5check", "8machines5world3act", "8machines5world4stop"];

pub fn of_elf(bytes: &[u8]) -> Result<usize> {
    let file = File::parse(bytes)?;
    let is_in_flash = |section: &object::Section| {
        matches!(section.kind(), SectionKind::Text | SectionKind::ReadOnlyData)
            && section
                .name()
                .is_ok_and(|name| name.starts_with(".text") || name.starts_with(".rodata"))
    };
    let all: u64 = file.sections().filter(is_in_flash).map(|section| section.size()).sum();
    Ok(usize::try_from(all)? - of_leaves(bytes)?)
}

pub fn of_leaves(bytes: &[u8]) -> Result<usize> {
    let file = File::parse(bytes)?;
    let is_leaf = |symbol: &object::Symbol| symbol.name().is_ok_and(is_leaf);
    let leaves: u64 = file.symbols().filter(is_leaf).map(|symbol| symbol.size()).sum();
    Ok(usize::try_from(leaves)?)
}

fn is_leaf(name: &str) -> bool {
    LEAVES.iter().any(|leaf| name.contains(leaf))
}

/// The size that all leaves of one kind have.
pub fn of_each_leaf(bytes: &[u8], kind: &str) -> Result<usize> {
    let file = File::parse(bytes)?;
    let leaves =
        file.symbols().filter(|symbol| symbol.name().is_ok_and(|name| name.contains(kind)));
    let mut sizes: Vec<_> = leaves.map(|symbol| symbol.size()).collect();
    sizes.dedup();
    let [size] = sizes[..] else { bail!("`{kind}` has the sizes {sizes:?}") };
    Ok(usize::try_from(size)?)
}

pub fn of_library(bytes: &[u8]) -> Result<usize> {
    let mut total = 0;
    for member in ArchiveFile::parse(bytes)?.members() {
        let member = member?;
        if member.name().ends_with(b".o") {
            total += of_elf(member.data(bytes)?)?;
        }
    }
    Ok(total)
}
