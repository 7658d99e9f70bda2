//! Lines in, lines out: what every plain mode is made of.

use std::io::{self, Read, Write};

use crate::course::lesson::{Reference, look_up};
use crate::course::question::{Attempt, Feedback, Question, Tone};
use crate::session::files::FileProblem;
use crate::session::{Report, Script};
use crate::text::human;
use crate::text::prose;

/// A conversation over a pair of streams.
pub struct Dialogue<'a> {
    lines: Script<Box<dyn Read + 'a>>,
    out: Box<dyn Write + 'a>,
    errors: Box<dyn Write + 'a>,
    /// Whether to repeat each line read, because no terminal shows it being typed.
    echoes: bool,
}

impl<'a> Dialogue<'a> {
    /// Reads `input`, and writes to `out`, or to `errors` about what went wrong.
    pub fn new(
        input: impl Read + 'a,
        out: impl Write + 'a,
        errors: impl Write + 'a,
        echoes: bool,
    ) -> Self {
        let lines = Script::new("standard input", Box::new(input) as Box<dyn Read>);
        Self {
            lines,
            out: Box::new(out),
            errors: Box::new(errors),
            echoes,
        }
    }

    /// Writes printable text, and ends the line.
    pub fn say(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.out, "{}", text.as_ref())
    }

    /// Writes several lines of printable text.
    pub fn say_all(&mut self, lines: Vec<String>) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.say(line))
    }

    /// Writes Markdown, if there is any, as plain lines.
    pub fn prose(&mut self, markdown: &str) -> io::Result<()> {
        prose::plain(markdown)
            .lines()
            .try_for_each(|line| self.say(line))
    }

    /// Writes what a command did.
    pub fn report(&mut self, report: &Report) -> io::Result<()> {
        self.say(&report.headline)?;
        report
            .details
            .iter()
            .try_for_each(|detail| self.say(format!("  {detail}")))
    }

    /// Writes an error or a notice, if there is one.
    pub fn warn(&mut self, warning: Option<impl std::fmt::Display>) -> io::Result<()> {
        let Some(warning) = warning else {
            return Ok(());
        };
        self.out.flush()?;
        writeln!(self.errors, "{warning}")
    }

    /// Writes a question's prompt, and its options or starting bits.
    pub fn question(&mut self, question: &Question) -> io::Result<()> {
        let description = question.describe();
        self.say(format!("Question: {}", prose::plain(description.prompt)))?;
        for (letter, text) in description.options() {
            self.say(format!("  {letter}) {}", prose::plain(text)))?;
        }
        description
            .instruction
            .map_or(Ok(()), |instruction| self.say(instruction))
    }

    /// Writes the response to the last try or, once the question has ended, its conclusion.
    pub fn feedback(&mut self, attempt: &Attempt) -> io::Result<()> {
        let Some(Feedback { tone, text }) = attempt.feedback() else {
            return Ok(());
        };
        let opening = match tone {
            Tone::Wrong => "Not quite. ",
            Tone::Hint => "Hint: ",
            Tone::Unreadable | Tone::Ended(_) => "",
        };
        self.prose(&format!("{opening}{text}"))
    }

    /// Prompts for a line and returns it, trimmed; `None` when the input ends or says `quit`.
    /// `glossary [WORDS]` and `formulas` are answered here, so they work at every prompt.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        loop {
            write!(self.out, "{prompt}> ")?;
            self.out.flush()?;
            let line = match self.lines.next() {
                Some(Ok(line)) => line,
                Some(Err(error)) if matches!(error.problem, FileProblem::Io(_)) => {
                    return Err(io::Error::other(error));
                }
                Some(Err(error)) => {
                    self.warn(Some(format!("error: {error}")))?;
                    continue;
                }
                None => return self.say("").map(|()| None),
            };
            if self.echoes {
                self.say(human::printable(&line.text))?;
            }
            match line.text.to_lowercase().as_str() {
                "q" | "quit" | "exit" => return Ok(None),
                "glossary" => self.prose(&Reference::Glossary.text())?,
                line if let Some(search) = line.strip_prefix("glossary ") => {
                    self.prose(&look_up(search))?
                }
                "formulas" => self.prose(&Reference::Formulas.text())?,
                _ => return Ok(Some(line.text)),
            }
        }
    }
}
