//! The workbench layer.
