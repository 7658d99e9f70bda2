//! The lesson layer.
