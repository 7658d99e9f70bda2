//! Drills, line by line.
