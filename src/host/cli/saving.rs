//! The care over existing files that the classroom commands share.

use std::path::Path;

use anyhow::ensure;

use crate::host::files;
use crate::session::files::FileProblem;
use crate::text::human;

/// Writes files, replacing one only when told to.
#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Saving {
    /// Replace a file that already exists
    #[arg(long)]
    force: bool,
}

impl Saving {
    /// Refuses a path that is taken, so that a command can stop before it has written anything.
    pub fn check(self, path: &Path) -> anyhow::Result<()> {
        let name = human::path(path);
        ensure!(
            path.is_file() || !path.exists(),
            "{name} is a folder or a device, so a file cannot be written there; choose another name"
        );
        ensure!(
            self.force || path.symlink_metadata().is_err(),
            "{name} already exists; choose another name, or add --force to replace it"
        );
        Ok(())
    }

    /// Writes the whole file, or nothing.
    pub fn write(self, path: &Path, text: &str) -> anyhow::Result<()> {
        self.check(path)?;
        files::write_atomically(path, self.force, |out| out.write_all(text.as_bytes()))
            .map_err(|error| FileProblem::Io(error).at(path).into())
    }
}
