//! The interview layer.
