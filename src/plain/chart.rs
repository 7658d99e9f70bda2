//! A lab chart as lines of text.
