//! The lab screen.
