//! Bytes of code and constants, without the leaves.

use anyhow::Result;
use object::read::archive::ArchiveFile;
use object::{File, Object, ObjectSection, ObjectSymbol, SectionKind};

/// How the path `machines::world` appears in a mangled name.
const LEAVES: &str = "8machines5world";

pub fn of_elf(bytes: &[u8]) -> Result<usize> {
    let file = File::parse(bytes)?;
    let is_in_flash = |section: &object::Section| {
        matches!(section.kind(), SectionKind::Text | SectionKind::ReadOnlyData)
            && section
                .name()
                .is_ok_and(|name| name.starts_with(".text") || name.starts_with(".rodata"))
    };
    let all: u64 = file.sections().filter(is_in_flash).map(|section| section.size()).sum();
    let is_leaf = |symbol: &object::Symbol| symbol.name().is_ok_and(is_leaf);
    let leaves: u64 = file.symbols().filter(is_leaf).map(|symbol| symbol.size()).sum();
    Ok(usize::try_from(all - leaves)?)
}

/// A tree's own functions may name `World` too, so the function must follow the path.
fn is_leaf(name: &str) -> bool {
    ["5check", "3act", "4stop"].iter().any(|leaf| name.contains(&format!("{LEAVES}{leaf}")))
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
