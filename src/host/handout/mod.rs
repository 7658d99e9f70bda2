//! Lessons and exercises on paper: HTML pages that need nothing outside themselves.

mod animation;
mod canvas;
mod class;
mod glyph;
mod html;
mod lesson;
mod palette;
mod plan;
mod question;
mod svg;
mod worksheet;

pub use animation::animated_svg;
pub use class::{Class, ClassPlan, TooFewProblems};
pub use lesson::{Extras, lessons};
pub use palette::Palette;
pub use svg::svg;
pub use worksheet::{OwnQuestions, worksheets};
