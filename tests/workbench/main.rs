//! The workbench through its library interface.

mod numbers;
