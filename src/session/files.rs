//! Reading text as people save it, and writing files that are whole or absent.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};

use crate::text::human;

const DRAFT_PREFIX: &str = ".bloomtutor-draft-";
const DRAFT_LIFE: Duration = Duration::from_secs(60 * 60);

/// Why a file could not be used. Displays as one printable line that names the file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", human::path(path))]
pub struct FileError {
    /// The file, as it was named.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: FileProblem,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    /// The system refused.
    #[error("{}", describe(.0))]
    Io(io::Error),
    /// It is larger than this many bytes.
    #[error("larger than the limit of {}", human::bytes(*.0))]
    TooLarge(u64),
    /// This line, counted from 1, is not text.
    #[error("line {} is not valid text; save the file as UTF-8", human::commas(*.0))]
    NotText(u64),
    /// This line, counted from 1, is too long.
    #[error("line {} is longer than the limit of 1 MiB; put one item on each line", human::commas(*.0))]
    LongLine(u64),
}

impl FileProblem {
    /// Names the file that has this problem.
    pub fn at(self, path: &Path) -> FileError {
        FileError {
            path: path.to_owned(),
            problem: self,
        }
    }
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder; check the path".to_owned(),
        io::ErrorKind::IsADirectory => "this is a folder; name a file".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        _ => human::printable(&error.to_string()).into_owned(),
    }
}

/// Reads a whole text file of at most `limit` bytes: UTF-8, or UTF-16 with a byte-order mark.
/// The mark is dropped and every line ends in LF.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes))
        .map_err(|error| FileProblem::Io(error).at(path))?;
    if bytes.len() as u64 > limit {
        return Err(FileProblem::TooLarge(limit).at(path));
    }
    let encoding = Encoding::for_bom(&bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let (text, malformed) = encoding.decode_with_bom_removal(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if malformed {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or("");
        return Err(FileProblem::NotText(sound.split('\n').count() as u64).at(path));
    }
    Ok(text)
}

/// Writes beside `path`, then renames, so that a kill at any moment leaves the old file or the
/// new one. Unless `replace` is set, an existing file is an [`io::ErrorKind::AlreadyExists`].
pub fn write_atomically(
    path: &Path,
    replace: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming onto a link would replace the link rather than its file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return Err(io::Error::other("not an ordinary file")),
        Some(_) if !replace => return Err(io::ErrorKind::AlreadyExists.into()),
        _ => {}
    }
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder.unwrap_or(Path::new(".")), |name| {
            File::create_new(name)
        })?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::new(draft.as_file_mut());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    if replace {
        draft.persist(&path)
    } else {
        draft.persist_noclobber(&path)
    }?;
    Ok(())
}

/// Deletes the drafts that killed writes have left in `folder`. A recent one may still be in use.
pub fn sweep_drafts(folder: &Path) {
    let is_old = |entry: &fs::DirEntry| {
        Some(entry.metadata().ok()?.modified().ok()?.elapsed().ok()? > DRAFT_LIFE)
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry
            .file_name()
            .to_string_lossy()
            .starts_with(DRAFT_PREFIX)
            && is_old(&entry) == Some(true)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The path with a leading `~` replaced by the home folder.
pub fn expand_home(path: &str) -> PathBuf {
    match (Path::new(path).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(path),
    }
}

/// The last part of a path.
pub(super) fn name(path: &str) -> String {
    Path::new(path)
        .file_name()
        .map_or(path.into(), |name| name.to_string_lossy())
        .into_owned()
}
