//! The lab layer.
