//! The playground's command language, the truth about what was added, and undo.

pub mod files;
pub mod human;
mod job;
pub mod number;

pub use job::Job;
