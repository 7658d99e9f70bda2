//! Markdown, reduced to the few shapes that the screen, plain text and handouts all show.
//!
//! Every character is made printable here, and HTML, links and images become their text, so
//! no front end ever sees markup or an escape sequence from a lesson.

use std::mem;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::text::human;

/// A stretch of text that all stands out in one way.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    /// Printable text on one line.
    pub text: String,
    /// How it stands out.
    pub emphasis: Emphasis,
}

/// How a [`Run`] stands out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Emphasis {
    /// It does not.
    #[default]
    Normal,
    /// `**strong**`, or a heading.
    Strong,
    /// `*emphasis*`.
    Emphasis,
    /// `` `code` ``.
    Code,
}

/// A paragraph or something like one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// Text to wrap.
    Paragraph(Vec<Run>),
    /// A list item, after its bullet or number.
    Item(String, Vec<Run>),
    /// Lines to show as they are.
    Code(Vec<String>),
    /// Rows of cells, the heading row first.
    Table(Vec<Vec<Vec<Run>>>),
}

/// The ASCII punctuation that is markup, or can undo the emphasis beside it, and a space.
/// [`literal`] swaps each for one of the 32 Unicode noncharacters from U+FDD0 on.
const MARKUP: &str = r##"!"#$%&'()*+,-./:;<=>?@[\]_`{|}~ "##;
const FIRST_STAND_IN: u32 = 0xfdd0;

/// Text to put into Markdown, which [`blocks`] gives back exactly as it is.
///
/// Backslashes would not do: they show in code, and the caller cannot know that it is in code.
pub fn literal(text: &str) -> String {
    // A space matters only at either end, where it would undo the emphasis around it.
    let markup = if text == text.trim() {
        MARKUP.trim_end()
    } else {
        MARKUP
    };
    let stand_in = |c| char::from_u32(FIRST_STAND_IN + markup.find(c)? as u32);
    let text = human::printable(text);
    text.chars().map(|c| stand_in(c).unwrap_or(c)).collect()
}

/// A message in Markdown that quotes users' text, with what it quotes made [`literal`].
pub fn literal_in_quotes(message: &str) -> String {
    let parts = message
        .split_once('"')
        .and_then(|(before, rest)| Some((before, rest.rsplit_once('"')?)));
    match parts {
        Some((before, (quoted, after))) => format!("{before}\"{}\"{after}", literal(quoted)),
        None => message.to_owned(),
    }
}

/// Undoes [`literal`].
pub fn unescaped(text: &str) -> String {
    let original = |c| {
        MARKUP
            .chars()
            .nth(u32::from(c).checked_sub(FIRST_STAND_IN)? as usize)
    };
    text.chars().map(|c| original(c).unwrap_or(c)).collect()
}

/// Reads Markdown.
pub fn blocks(markdown: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    Parser::new_ext(markdown, Options::ENABLE_TABLES).for_each(|event| reader.read(event));
    reader.end_text();
    reader.blocks
}

/// The words of some runs, without their emphasis.
pub fn words(runs: &[Run]) -> String {
    runs.iter().map(|run| run.text.as_str()).collect()
}

/// Markdown as plain text: a line for each paragraph, item, line of code and table row.
pub fn plain(markdown: &str) -> String {
    let lines = blocks(markdown).into_iter().flat_map(|block| match block {
        Block::Paragraph(runs) => vec![words(&runs)],
        Block::Item(marker, runs) => vec![format!("{} {}", marker.replace('•', "-"), words(&runs))],
        Block::Code(lines) => lines.iter().map(|line| format!("    {line}")).collect(),
        Block::Table(rows) => rows
            .iter()
            .skip(1)
            .map(|row| spoken_row(&rows[0], row))
            .collect(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Roughly the bytes that its tables take once every row is padded to its columns' widths.
pub fn table_area(markdown: &str) -> usize {
    let area = |block: Block| {
        let Block::Table(rows) = block else { return 0 };
        let width = |column| {
            let cells = rows.iter().filter_map(|row| row.get(column));
            2 + cells
                .map(|cell: &Vec<Run>| words(cell).len())
                .max()
                .unwrap_or(0)
        };
        rows.len()
            * (0..rows.first().map_or(0, Vec::len))
                .map(width)
                .sum::<usize>()
    };
    blocks(markdown).into_iter().map(area).sum()
}

/// Names each cell's column, since a listener cannot look up at the heading.
fn spoken_row(headings: &[Vec<Run>], row: &[Vec<Run>]) -> String {
    let cells = headings
        .iter()
        .zip(row)
        .map(|(heading, cell)| match words(heading).as_str() {
            "" => words(cell),
            heading => format!("{heading}: {}", words(cell)),
        });
    format!("- {}", cells.collect::<Vec<_>>().join("; "))
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    runs: Vec<Run>,
    emphases: Vec<Emphasis>,
    /// The next number of each open list; `None` for bullets.
    lists: Vec<Option<u64>>,
    marker: Option<String>,
    code: Option<String>,
    rows: Vec<Vec<Vec<Run>>>,
}

impl Reader {
    fn read(&mut self, event: Event) {
        let emphasis = self.emphases.last().copied().unwrap_or_default();
        match event {
            Event::Start(tag) => self.start(&tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => match &mut self.code
            {
                Some(code) => code.push_str(&text),
                None => self.push(&text, emphasis),
            },
            Event::Code(text) => self.push(&text, Emphasis::Code),
            Event::SoftBreak | Event::HardBreak => self.push(" ", emphasis),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag) {
        match tag {
            Tag::Strong | Tag::Heading { .. } => self.emphases.push(Emphasis::Strong),
            Tag::Emphasis => self.emphases.push(Emphasis::Emphasis),
            Tag::CodeBlock(_) => {
                self.end_text();
                self.code = Some(String::new());
            }
            Tag::List(first) => {
                self.end_text();
                self.lists.push(*first);
            }
            Tag::Item => {
                self.marker = Some(match self.lists.last_mut() {
                    Some(Some(number)) => format!("{}.", mem::replace(number, *number + 1)),
                    _ => "•".into(),
                });
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis => drop(self.emphases.pop()),
            TagEnd::Heading(_) => {
                self.emphases.pop();
                self.end_text();
            }
            TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock => self.end_text(),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::CodeBlock => {
                let code = unescaped(&self.code.take().unwrap_or_default()).replace('\t', "    ");
                let lines = code.lines().map(|line| human::printable(line).into_owned());
                self.blocks.push(Block::Code(lines.collect()));
            }
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(mem::take(&mut self.runs));
                }
            }
            TagEnd::Table => self.blocks.push(Block::Table(mem::take(&mut self.rows))),
            _ => {}
        }
    }

    fn push(&mut self, text: &str, emphasis: Emphasis) {
        let text = human::printable(&unescaped(text).replace(['\n', '\t'], " ")).into_owned();
        self.runs.push(Run { text, emphasis });
    }

    fn end_text(&mut self) {
        let runs = mem::take(&mut self.runs);
        if !runs.is_empty() {
            self.blocks.push(match self.marker.take() {
                Some(marker) => Block::Item(marker, runs),
                None => Block::Paragraph(runs),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_has_a_plain_form() {
        let markdown =
            "One **two**\nthree\n\n1. `a`\n2. b\n\n| | k |\n|-|-|\n| x | 7 |\n\n```\nc\n```";
        assert_eq!(
            plain(markdown),
            "One two three\n1. a\n2. b\n- x; k: 7\n    c"
        );
    }

    #[test]
    fn literal_text_survives_in_any_place() {
        let texts = [
            "M*A*S*H", "_a_", "`b`", "a|b", "[c](d)", "&amp;", "# 1. e", "\\*", "<i>", " f ",
        ];
        let places = [
            ("{}", "{}"),
            ("x**{}**x", "x{}x"),
            ("x `{}` x", "x {} x"),
            ("```\n{}\n```", "    {}"),
            ("| h |\n|-|\n| {} |", "- h: {}"),
        ];
        for text in texts {
            for (place, shown) in places {
                let markdown = place.replace("{}", &literal(text));
                assert_eq!(plain(&markdown), shown.replace("{}", text));
            }
        }
    }

    #[test]
    fn escapes_and_markup_come_out_as_text() {
        assert_eq!(
            plain("&#27;[2J <b>hi</b> [go](javascript:x)"),
            r"\u{1b}[2J <b>hi</b> go"
        );
    }
}
