//! Writing users' files and standard output, so that a failure loses nothing and is reported.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

/// Gives `write` a buffered standard output, and reports a failure of the last bytes too.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).context("cannot write to standard output")
}

/// Writes a file whole or not at all. One that exists keeps its links, mode and owner.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace_all(&[(path, contents)])
}

/// As [`replace`], for files that belong together: a failure leaves all of them as they were.
/// Missing directories are made, and removed again after a failure.
pub fn replace_all(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
    let files: Vec<_> = files.iter().map(|(path, new)| (path.as_ref(), new.as_ref())).collect();
    let mut made = Vec::new();
    let result = prepare_all(&files, &mut made).and_then(commit_all);
    if result.is_err() {
        for directory in made.iter().rev() {
            // It is not empty only if someone else has put a file there since.
            fs::remove_dir(directory).ok();
        }
    }
    result
}

fn prepare_all<'a>(
    files: &[(&'a Path, &'a [u8])],
    made: &mut Vec<PathBuf>,
) -> Result<Vec<(&'a Path, Replacement<'a>)>> {
    let each = files.iter().map(|&(path, new)| {
        let prepared = make_directories(path, made).and_then(|()| Replacement::prepare(path, new));
        Ok((path, prepared.with_context(|| cannot_write(path))?))
    });
    each.collect()
}

fn commit_all(mut replacements: Vec<(&Path, Replacement<'_>)>) -> Result<()> {
    for index in 0..replacements.len() {
        let (path, replacement) = &mut replacements[index];
        let Err(mut error) = replacement.commit().with_context(|| cannot_write(path)) else {
            continue;
        };
        for (path, replacement) in &replacements[..=index] {
            if let Err(cause) = replacement.undo() {
                error = error.context(format!("cannot restore {} ({cause:#})", path.display()));
            }
        }
        return Err(error);
    }
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn make_directories(file: &Path, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let file = path::absolute(file)?;
    let above: Vec<_> = file.ancestors().skip(1).collect();
    for directory in above.into_iter().rev().filter(|directory| !directory.exists()) {
        fs::create_dir(directory)?;
        made.push(directory.to_owned());
    }
    Ok(())
}

/// A write that is as sure to succeed as it can be without touching the file.
enum Replacement<'a> {
    /// A finished copy takes the file's name.
    Rename { target: PathBuf, copy: Option<TempPath>, old: Option<Vec<u8>> },
    /// A copy would lose the file's other names, or its owner.
    Overwrite { target: PathBuf, new: &'a [u8], old: Vec<u8> },
    /// A pipe or a device, which has nothing to lose.
    Stream { target: PathBuf, new: &'a [u8] },
}

impl<'a> Replacement<'a> {
    fn prepare(path: &Path, new: &'a [u8]) -> io::Result<Self> {
        let original = match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => return Ok(Self::Stream { target: path.into(), new }),
            Ok(found) => Some(found),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // `canonicalize` fails on a link to a file that is yet to be made. `metadata` refused loops.
        let mut target = path::absolute(path)?;
        while let Ok(link) = fs::read_link(&target) {
            target.set_file_name(link);
        }
        let directory = target.parent().unwrap_or(&target);
        // Unlike `tempfile_in`, this gives the mode of any other new file.
        let mut copy =
            tempfile::Builder::new().make_in(directory, |name| File::create_new(name))?;
        if let Some(original) = &original {
            // Renaming would get past a file that is read-only.
            OpenOptions::new().write(true).open(&target)?;
            copy.as_file().set_permissions(original.permissions())?;
        }
        // Even a copy that is not used shows that there is room.
        copy.as_file_mut().write_all(new)?;
        copy.as_file().sync_all()?;
        let old = original.as_ref().map(|_| fs::read(&target)).transpose()?;
        Ok(match (original, old) {
            (Some(original), Some(old)) if !take_identity(copy.as_file(), &original) => {
                Self::Overwrite { target, new, old }
            }
            (_, old) => Self::Rename { target, copy: Some(copy.into_temp_path()), old },
        })
    }

    fn commit(&mut self) -> io::Result<()> {
        match self {
            Self::Rename { target, copy, .. } => match copy.take().map(|it| it.persist(target)) {
                Some(Err(failed)) => {
                    *copy = Some(failed.path);
                    Err(failed.error)
                }
                _ => Ok(()),
            },
            Self::Overwrite { target, new, .. } => overwrite(target, new),
            Self::Stream { target, new } => fs::write(target, new),
        }
    }

    fn undo(&self) -> Result<()> {
        match self {
            Self::Rename { copy: Some(_), .. } | Self::Stream { .. } => Ok(()),
            Self::Rename { target, old: None, .. } => Ok(fs::remove_file(target)?),
            Self::Rename { target, old: Some(old), .. } => replace(target, old),
            Self::Overwrite { target, old, .. } => Ok(overwrite(target, old)?),
        }
    }
}

/// Cuts the file only at the end, so that the room for its old contents stays its own.
fn overwrite(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).open(path)?;
    file.write_all(contents)?;
    file.set_len(contents.len() as u64)?;
    file.sync_all()
}

/// Gives the copy the original's owner, and says whether it can then stand in for it.
#[cfg(unix)]
fn take_identity(copy: &File, original: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    original.nlink() == 1 && fchown(copy, Some(original.uid()), Some(original.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_identity(_: &File, _: &Metadata) -> bool {
    true
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_failure_of_the_last_write_takes_back_the_others() {
        let directory = tempfile::tempdir().unwrap();
        let [old, linked, alias, new] =
            ["old", "linked", "alias", "made/for/new"].map(|name| directory.path().join(name));
        fs::write(&old, "before").unwrap();
        fs::write(&linked, "before").unwrap();
        fs::hard_link(&linked, &alias).unwrap();

        // A device is first tried when the files before it have been replaced.
        let files = [&*old, &linked, &new, Path::new("/dev/full")].map(|path| (path, "after"));
        assert_eq!(replace_all(&files).unwrap_err().to_string(), "cannot write /dev/full");
        assert_eq!([old, alias].map(|path| fs::read_to_string(path).unwrap()), ["before"; 2]);
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 3);
    }
}
