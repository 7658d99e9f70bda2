//! Draws a lab chart.
