//! Showing grades as they arrive: in colour on a terminal, plain in a pipe, or as JSON.

use std::io::{self, Write};

use crossterm::style::{ContentStyle, Stylize};
use crossterm::terminal::{Clear, ClearType};
use unicode_width::UnicodeWidthStr;

use crate::host::grader::{Check, Grade, Program, Status, Transcript};

/// The cells that the longest check name needs, with a gap.
const NAME_WIDTH: usize = 13;
const INDENT: &str = "      ";

/// The form of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Wrapped, with the running check shown.
    Terminal {
        /// The width of the window.
        columns: usize,
        /// Whether to use colour and emphasis.
        colour: bool,
    },
    /// No escape sequence, wrapping or timing.
    Plain,
    /// One object a line for each check.
    Json,
}

/// Writes a report, piece by piece.
#[derive(Debug)]
pub struct Report<W> {
    out: W,
    style: Style,
    /// Whether the last line written was blank.
    spaced: bool,
    /// The first check to give each likely cause.
    causes: Vec<(String, Check)>,
}

/// A titled part of the story of a grade.
struct Section {
    title: &'static str,
    lines: Vec<String>,
    /// Prose is wrapped; input and error output keep their shape.
    prose: bool,
}

impl<W: Write> Report<W> {
    /// A report that writes to `out`.
    pub fn new(out: W, style: Style) -> Self {
        Self {
            out,
            style,
            spaced: false,
            causes: Vec::new(),
        }
    }

    /// Names the program.
    pub fn begin(&mut self, program: &Program) -> io::Result<()> {
        if self.style == Style::Json {
            return Ok(());
        }
        let command = self.paint(&program.label(), ContentStyle::new().bold());
        writeln!(self.out, "Grading {command}\n")
    }

    /// On a terminal, shows the check that is running; `None` takes that line away.
    pub fn running(&mut self, check: Option<Check>) -> io::Result<()> {
        if let Style::Terminal { .. } = self.style {
            let line = check
                .map(|check| format!("  … {check}"))
                .unwrap_or_default();
            let line = self.paint(&line, ContentStyle::new().dim());
            write!(self.out, "\r{}{line}", Clear(ClearType::UntilNewLine))?;
        }
        self.out.flush()
    }

    /// Shows the result of one check.
    pub fn grade(&mut self, grade: &Grade) -> io::Result<()> {
        if self.style == Style::Json {
            return writeln!(self.out, "{}", json(grade));
        }
        self.headline(grade)?;
        let sections = self.fresh_sections(grade);
        for section in &sections {
            let title = self.paint(section.title, ContentStyle::new().bold());
            writeln!(self.out, "\n{}{title}", &INDENT[2..])?;
            for line in &section.lines {
                let width = if section.prose {
                    self.width()
                } else {
                    usize::MAX
                };
                for piece in wrap(line, width - INDENT.len()) {
                    writeln!(self.out, "{INDENT}{piece}")?;
                }
            }
        }
        self.spaced = !sections.is_empty();
        if self.spaced {
            writeln!(self.out)?;
        }
        Ok(())
    }

    /// Counts the results.
    pub fn end(&mut self, statuses: &[Status]) -> io::Result<()> {
        if self.style == Style::Json {
            return Ok(());
        }
        let kinds = [
            Status::Passed,
            Status::Failed,
            Status::NotDone,
            Status::NotRun,
        ];
        let tallies: Vec<String> = kinds
            .into_iter()
            .map(|kind| {
                (
                    kind,
                    statuses.iter().filter(|&&status| status == kind).count(),
                )
            })
            .filter(|&(_, count)| count > 0)
            .map(|(kind, count)| self.paint(&format!("{count} {kind}"), look(kind).2.bold()))
            .collect();
        let gap = if self.spaced { "" } else { "\n" };
        writeln!(self.out, "{gap}{}", tallies.join(", "))
    }

    /// One bug often fails many checks, and its story is told only for the first.
    fn fresh_sections(&mut self, grade: &Grade) -> Vec<Section> {
        let Some(cause) = &grade.finding.cause else {
            return sections(grade);
        };
        let Some((_, first)) = self.causes.iter().find(|(told, _)| told == cause) else {
            self.causes.push((cause.clone(), grade.check));
            return sections(grade);
        };
        let lines = vec![format!(
            "As for {first}. For this check's own details, add --only {}.",
            grade.check
        )];
        vec![Section {
            title: "Likely cause",
            lines,
            prose: true,
        }]
    }

    fn headline(&mut self, grade: &Grade) -> io::Result<()> {
        let (glyph, word, tint) = look(grade.status());
        let name = format!("{:NAME_WIDTH$}", grade.check.to_string());
        if self.style == Style::Plain {
            return writeln!(self.out, "{word}  {name}{}", grade.finding.summary);
        }
        let mut margin = self.paint(&format!("  {glyph} {name}"), tint);
        let margin_width = NAME_WIDTH + 4;
        let seconds = grade.elapsed.as_secs_f64();
        let time = if seconds < 0.1 {
            String::new()
        } else {
            format!("  {seconds:.1} s")
        };
        let lines = wrap(
            &grade.finding.summary,
            self.width() - margin_width - time.len(),
        );
        let mut time = self.paint(&time, ContentStyle::new().dim());
        for line in lines {
            writeln!(self.out, "{margin}{line}{}", std::mem::take(&mut time))?;
            margin = " ".repeat(margin_width);
        }
        Ok(())
    }

    fn width(&self) -> usize {
        match self.style {
            Style::Terminal { columns, .. } => columns.clamp(40, 100) - 1,
            _ => usize::MAX,
        }
    }

    fn paint(&self, text: &str, tint: ContentStyle) -> String {
        match self.style {
            Style::Terminal { colour: true, .. } => tint.apply(text).to_string(),
            _ => text.to_owned(),
        }
    }
}

/// A status's glyph, its word in a pipe, and its colour.
fn look(status: Status) -> (char, &'static str, ContentStyle) {
    let plain = ContentStyle::new();
    match status {
        Status::Passed => ('✓', "PASS", plain.dark_green()),
        Status::Failed => ('✗', "FAIL", plain.dark_red().bold()),
        Status::NotDone => ('○', "TODO", plain.dark_yellow()),
        Status::NotRun => ('·', "----", plain.dim()),
    }
}

fn wrap(text: &str, width: usize) -> Vec<std::borrow::Cow<'_, str>> {
    // Breaking only at spaces keeps formulas and item names whole.
    let options = textwrap::Options::new(width)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(text, options)
}

fn sections(grade: &Grade) -> Vec<Section> {
    let input = grade
        .transcript
        .as_ref()
        .map(|shown| table(grade.check, shown));
    let finding = &grade.finding;
    [
        ("Input and replies", input.unwrap_or_default(), false),
        ("Its error output", grade.errors.clone(), false),
        ("Likely cause", Vec::from_iter(finding.cause.clone()), true),
        ("Note", Vec::from_iter(finding.note.map(String::from)), true),
    ]
    .into_iter()
    .filter(|(_, lines, _)| !lines.is_empty())
    .map(|(title, lines, prose)| Section {
        title,
        lines,
        prose,
    })
    .collect()
}

fn table(check: Check, transcript: &Transcript) -> Vec<String> {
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
    if transcript.abridged {
        lines.push(format!(
            "(the whole check: bloomtutor grade --input {check})"
        ));
    }
    lines
}

fn json(grade: &Grade) -> serde_json::Value {
    let finding = &grade.finding;
    let story = sections(grade).into_iter();
    let story =
        story.map(|section| format!("\n{}:\n  {}", section.title, section.lines.join("\n  ")));
    serde_json::json!({
        "check": grade.check.to_string(),
        "passed": match finding.status {
            Status::Passed => Some(true),
            Status::Failed => Some(false),
            Status::NotDone | Status::NotRun => None,
        },
        "detail": finding.summary.clone() + &story.collect::<String>(),
        "status": finding.status,
        "summary": finding.summary,
        "cause": finding.cause,
        "input": grade.transcript.as_ref().map(|shown| &shown.rows),
        "seconds": grade.elapsed.as_millis() as f64 / 1000.0,
    })
}
