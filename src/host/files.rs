//! Users' files on this machine: reading them, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::session::Input;
use crate::session::files::{FileError, FileProblem};
use crate::text::decode;

const MAX_FOLDER_ENTRIES: usize = 10_000;

/// Reads a whole text file of at most `limit` bytes, as [`decode::text`] does.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes))
        .map_err(|error| FileProblem::Io(error).at(path))?;
    if bytes.len() as u64 > limit {
        return Err(FileProblem::TooLarge(limit).at(path));
    }
    decode::text(&bytes).map_err(|error| FileProblem::NotText(error).at(path))
}

/// Writes a new file and then gives it the name `path`, so that a kill at any moment leaves the
/// old file or the new one. On Linux it has no name until then, so no draft is left behind.
/// Unless `replace` is set, an existing file is an [`io::ErrorKind::AlreadyExists`].
pub fn write_atomically(
    path: &Path,
    replace: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming onto a link would replace the link rather than its file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    match fs::metadata(&path) {
        Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => return Err(io::Error::other("not an ordinary file")),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::other(
                "this file is read-only; choose another name",
            ));
        }
        Ok(_) if !replace => return Err(io::ErrorKind::AlreadyExists.into()),
        _ => {}
    }
    let mut out = BufWriter::new(AtomicWriteFile::open(&path)?);
    write(&mut out)?;
    out.into_inner()?.commit()
}

/// The path with a leading `~` replaced by the home folder.
pub fn expand_home(path: &str) -> PathBuf {
    match (Path::new(path).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(path),
    }
}

/// Does the work of [`Host::open`](crate::session::Host::open).
pub(super) fn open(path: &Path) -> io::Result<Input> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let length = metadata.is_file().then_some(metadata.len());
    let reader: Box<dyn Read + Send> = match length {
        #[cfg(unix)]
        None => Box::new(pipe::Pipe::open(path)?),
        _ => Box::new(File::open(path)?),
    };
    Ok(Input { reader, length })
}

/// Does the work of [`Host::list`](crate::session::Host::list).
pub(super) fn list(folder: &Path, prefix: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let name = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let slash = || if entry.path().is_dir() { "/" } else { "" };
        name.starts_with(prefix).then(|| name + slash())
    };
    entries.take(MAX_FOLDER_ENTRIES).filter_map(name).collect()
}

#[cfg(unix)]
mod pipe {
    use std::fs::File;
    use std::io::{self, Read};
    use std::path::Path;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{Mode, OFlags};

    const MAX_WAIT: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 50_000_000,
    };

    /// A pipe or a device that never keeps its reader waiting for long.
    pub struct Pipe(File);

    impl Pipe {
        pub fn open(path: &Path) -> io::Result<Self> {
            let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
            Ok(Self(rustix::fs::open(path, flags, Mode::empty())?.into()))
        }
    }

    impl Read for Pipe {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            // Reading a pipe that has had no writer yet would look like its end.
            match poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&MAX_WAIT))? {
                0 => Err(io::ErrorKind::WouldBlock.into()),
                _ => self.0.read(buffer),
            }
        }
    }
}
