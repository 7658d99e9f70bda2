//! Pictures drawn into a buffer, shared by the screen, the projector and paper.

pub mod bitmap;
pub(crate) mod board;
pub mod chart;
pub(crate) mod markdown;
pub(crate) mod picture;
pub(crate) mod puzzle;
pub(crate) mod question;
pub(crate) mod sheet;
pub mod step;
mod surface;
pub(crate) mod theme;

pub use picture::printed;
pub use surface::{Surface, Target, Viewport};
