//! The filter layer.
