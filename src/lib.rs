//! Bloom filters and their relatives: see [`filter`].
//!
//! With `default-features = false` the crate is that engine alone. The default features add the
//! `bloomtutor` program, whose modules are public only for its own hosts and tests.

pub mod filter;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod course;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod host;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod session;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod text;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod view;
