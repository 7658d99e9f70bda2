//! The plain layer.
