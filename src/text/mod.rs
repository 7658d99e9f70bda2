//! Numbers in and out, Markdown, and users' text made safe to show.

pub mod decode;
pub mod expression;
pub mod human;
mod literal;
pub mod number;
pub mod prose;
