//! Numbers in and out, Markdown, and users' text made safe to show.

pub mod human;
pub mod number;
pub mod prose;
