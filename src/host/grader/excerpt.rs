//! Shortening what a program or a compiler printed, for a report.

use crate::text::human;

/// A longer line is cut.
const MAX_ERROR_COLUMNS: usize = 240;

/// Keeps both ends, since Java puts the message above its stack trace and Python below.
pub fn excerpt(errors: &str) -> Vec<String> {
    let lines = errors.lines().filter(|line| !line.trim().is_empty());
    let mut lines: Vec<String> = lines
        .map(|line| {
            let line = line.trim_end().replace('\t', "    ");
            let end = line.floor_char_boundary(MAX_ERROR_COLUMNS);
            let more = if end < line.len() { "…" } else { "" };
            format!("{}{more}", human::printable(&line[..end]))
        })
        .collect();
    cut_middle(&mut lines, "…".into());
    lines
}

/// Puts `gap` in place of the middle of a long list, and says whether it did.
pub fn cut_middle<T>(rows: &mut Vec<T>, gap: T) -> bool {
    const EACH_END: usize = 12;
    let long = rows.len() > 2 * EACH_END + 1;
    if long {
        rows.splice(EACH_END..rows.len() - EACH_END, [gap]);
    }
    long
}
