//! The drill screens.
