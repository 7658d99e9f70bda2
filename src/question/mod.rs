//! The question layer.
