//! Showing a grade as it arrives: in colour on a terminal, plain in a pipe, or as JSON.

use std::io::{self, IsTerminal, Write};

use crossterm::style::{ContentStyle, Stylize};
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

use crate::host::grader::{Check, CheckResult, Grade, Status, Transcript};

/// The cells that the longest check name needs, with a gap.
const NAME_WIDTH: usize = 13;

/// The form of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReportStyle {
    /// Wrapped to the window, with glyphs and timings.
    Terminal { columns: usize, colour: bool },
    /// No escape sequence, wrapping or timing.
    Plain,
    /// One object a line for each check.
    Json,
}

impl ReportStyle {
    /// What suits standard output.
    pub fn detect() -> Self {
        if !io::stdout().is_terminal()
            || std::env::var_os("TERM").is_some_and(|name| name == "dumb")
        {
            return Self::Plain;
        }
        Self::Terminal {
            columns: crossterm::terminal::size().map_or(80, |(columns, _)| columns.into()),
            colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        }
    }

    /// The first lines of a report.
    pub fn heading(self, label: &str) -> String {
        match self {
            Self::Json => String::new(),
            _ => format!(
                "Grading {}\n\n",
                self.paint(label, ContentStyle::new().bold())
            ),
        }
    }

    /// The line for one check. JSON waits for the diagnosis.
    pub fn check(self, result: &CheckResult) -> String {
        let (glyph, word, tint) = marks(result.status);
        let name = format!("{:NAME_WIDTH$}", result.check.to_string());
        match self {
            Self::Json => String::new(),
            Self::Plain => format!("{word}  {name}{}\n", result.summary),
            Self::Terminal { .. } => {
                let time = match result.elapsed.as_secs_f64() {
                    ..0.1 => String::new(),
                    seconds => format!("  {seconds:.1} s"),
                };
                let margin = " ".repeat(NAME_WIDTH + 4);
                let lines = self.wrap(&result.summary, margin.len() + time.len());
                let name = self.paint(&format!("  {glyph} {name}"), tint);
                let time = self.paint(&time, ContentStyle::new().dim());
                format!("{name}{}{time}\n", lines.join(&format!("\n{margin}")))
            }
        }
    }

    /// All that follows the last check.
    pub fn conclusion(self, grade: &Grade) -> String {
        if self == Self::Json {
            return grade
                .results
                .iter()
                .map(|result| format!("{}\n", json(result, grade)))
                .collect();
        }
        let mut text = String::new();
        for section in sections(grade.first_failure(), grade, grade.remarks()) {
            text += &format!(
                "\n{}\n",
                self.paint(&section.title, ContentStyle::new().bold())
            );
            for line in section.lines {
                let pieces = if section.is_prose {
                    self.wrap(&line, 4)
                } else {
                    vec![line]
                };
                let hang = if section.title == REMARKS {
                    "\n    "
                } else {
                    "\n  "
                };
                text += &format!("  {}\n", pieces.join(hang));
            }
        }
        let tallies = Status::VARIANTS
            .iter()
            .filter(|&&status| grade.count(status) > 0)
            .map(|&status| {
                self.paint(
                    &format!("{} {status}", grade.count(status)),
                    marks(status).2.bold(),
                )
            });
        format!("{text}\n{}\n", tallies.collect::<Vec<_>>().join(", "))
    }

    /// Breaks `text` to fit beside a margin.
    pub fn wrap(self, text: &str, margin: usize) -> Vec<String> {
        let Self::Terminal { columns, .. } = self else {
            return vec![text.into()];
        };
        let width = (columns.clamp(40, 100) - 1).saturating_sub(margin).max(10);
        // Breaking only at spaces keeps formulas and item names whole.
        let options = textwrap::Options::new(width)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(text, options)
            .into_iter()
            .map(String::from)
            .collect()
    }

    fn paint(self, text: &str, tint: ContentStyle) -> String {
        match self {
            Self::Terminal { colour: true, .. } => tint.apply(text).to_string(),
            _ => text.to_owned(),
        }
    }
}

/// A status's glyph, its word in a pipe, and its colour.
fn marks(status: Status) -> (char, &'static str, ContentStyle) {
    let plain = ContentStyle::new();
    match status {
        Status::Passed => ('✓', "PASS", plain.dark_green()),
        Status::Failed => ('✗', "FAIL", plain.dark_red().bold()),
        Status::TooSlow => ('!', "SLOW", plain.dark_yellow()),
        Status::NotDone => ('○', "TODO", plain.dark_yellow()),
        Status::NotRun => ('·', "----", plain.dim()),
    }
}

const SIZE: &str = "Measured size";
const REMARKS: &str = "An interviewer would remark";

struct Section {
    title: String,
    lines: Vec<String>,
    /// Prose is wrapped; input and error output keep their shape.
    is_prose: bool,
}

fn sections(failure: Option<&CheckResult>, grade: &Grade, remarks: Vec<&String>) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut add = |title: &str, lines: Vec<String>, is_prose| {
        if !lines.is_empty() {
            sections.push(Section {
                title: title.into(),
                lines,
                is_prose,
            });
        }
    };
    if let Some(result) = failure
        && let Some(transcript) = &result.transcript
    {
        let title = format!("Input and replies in {}", result.check);
        add(&title, table(result, transcript), false);
        add("Its error output", transcript.errors.clone(), false);
    }
    add(
        SIZE,
        Vec::from_iter(grade.shape.map(|shape| shape.to_string())),
        true,
    );
    if let Some(diagnosis) = failure.and(grade.diagnosis.as_ref()) {
        let lines = std::iter::once(&diagnosis.advice).chain(&diagnosis.evidence);
        add("Likely cause", lines.cloned().collect(), true);
    }
    add(
        REMARKS,
        remarks.iter().map(|remark| format!("- {remark}")).collect(),
        true,
    );
    sections
}

fn table(result: &CheckResult, transcript: &Transcript) -> Vec<String> {
    let widest = transcript.rows.iter().map(|row| row.sent.width()).max();
    let mut lines: Vec<String> = (transcript.rows.iter())
        .map(|row| {
            let gap = widest.unwrap_or(0) - row.sent.width() + 4;
            let line = format!("{}{:gap$}{}", row.sent, "", row.reply);
            line.trim_end().to_owned()
        })
        .collect();
    if let (true, Some(last)) = (transcript.ends_at_fault, lines.last_mut()) {
        last.push_str("   ← wrong");
    }
    if let (true, Some(run)) = (transcript.abridged, result.run) {
        let run = if run > 1 {
            format!(" --run {run}")
        } else {
            String::new()
        };
        lines.push(format!(
            "(all of it: bloomtutor grade --input {}{run})",
            result.check
        ));
    }
    lines
}

fn json(result: &CheckResult, grade: &Grade) -> serde_json::Value {
    let failure = Some(result).filter(|result| result.status == Status::Failed);
    let diagnosis = failure.and(grade.diagnosis.as_ref());
    // The size is measured by this check, and is evidence for any failure.
    let shape = grade
        .shape
        .filter(|_| failure.is_some() || result.check == Check::NonMembers);
    let sections = sections(failure, grade, result.remarks.iter().collect()).into_iter();
    let story = sections
        .filter(|section| shape.is_some() || section.title != SIZE)
        .map(|section| format!("\n{}:\n  {}", section.title, section.lines.join("\n  ")));
    serde_json::json!({
        "check": result.check.to_string(),
        "passed": match result.status {
            Status::Passed => Some(true),
            Status::Failed => Some(false),
            Status::TooSlow | Status::NotDone | Status::NotRun => None,
        },
        "detail": result.summary.clone() + &story.collect::<String>(),
        "status": result.status,
        "summary": result.summary,
        "cause": diagnosis.map(|diagnosis| &diagnosis.advice),
        "cause_id": diagnosis.map(|diagnosis| diagnosis.cause.to_string()),
        "remarks": result.remarks,
        "shape": shape,
        "input": result.transcript.as_ref().map(|shown| &shown.rows),
        "seconds": result.elapsed.as_millis() as f64 / 1000.0,
    })
}

/// Writes to standard output. A closed pipe is no error, so that the exit status is still the grade.
pub fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_report_wraps_to_the_window_and_needs_no_colour() {
        let result = CheckResult {
            check: Check::NonMembers,
            status: Status::Failed,
            summary: "9.6% false positives, ".repeat(6),
            remarks: Vec::new(),
            transcript: None,
            run: None,
            elapsed: std::time::Duration::from_secs(12),
        };
        let [plain, coloured] = [false, true].map(|colour| {
            ReportStyle::Terminal {
                columns: 64,
                colour,
            }
            .check(&result)
        });
        assert!(plain.starts_with("  ✗ non-members  9.6% false"));
        assert!(plain.lines().all(|line| line.width() < 64));
        assert!(!plain.contains('\x1b') && coloured.contains('\x1b'));
    }
}
