//! Text as HTML. Whatever comes from a lesson reaches a page through [`escape`].

use pulldown_cmark::{Event, Parser, Tag};

use crate::text::human;
use crate::text::prose::{self, Block, Emphasis, Run};

/// Should markup ever slip through, a browser would still run nothing and fetch nothing.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/// Plain text, safe between tags and in a double-quoted attribute.
pub fn escape(text: &str) -> String {
    human::printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// A whole page around `body`, which is HTML.
pub fn document(title: &str, body: &str) -> String {
    let (title, style) = (escape(title), include_str!("style.css"));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"#
    )
}

/// A title, under a line of small capitals.
pub fn heading(kicker: &str, title: &str) -> String {
    let (kicker, title) = (escape(kicker), escape(title));
    format!("<header><p>{kicker}</p><h1>{title}</h1></header>\n")
}

/// One part of a document, which starts on a new sheet of paper. `body` is HTML.
pub fn part(kicker: &str, title: &str, body: &str) -> String {
    format!("<article>\n{}{body}</article>\n", heading(kicker, title))
}

/// A numbered section, which is never split across pages. `body` is HTML.
pub fn section(number: usize, title: &str, body: &str) -> String {
    let title = escape(title);
    format!("<section>\n<h2><span>{number}</span> {title}</h2>\n{body}</section>\n")
}

/// Blanks for a student's name and the date.
pub const NAME_AND_DATE: &str = "<p class=\"blanks\"><span>Name</span><span>Date</span></p>\n";

/// Markdown, as [`prose`] reads it, without the words that are for the screen alone.
pub fn markdown(source: &str) -> String {
    let blocks = prose::blocks(&without_screen_text(source));
    let same_list = |a: &Block, b: &Block| list_tag(a).is_some() && list_tag(a) == list_tag(b);
    let group = |group: &[Block]| {
        let html: String = group.iter().map(block).collect();
        match list_tag(&group[0]) {
            Some(tag) => format!("<{tag}>\n{html}</{tag}>\n"),
            None => html,
        }
    };
    blocks.chunk_by(same_list).map(group).collect()
}

/// Leaves out each `[Press Enter.](#screen)`. Elsewhere, like any link, it shows as its text.
fn without_screen_text(source: &str) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for (event, range) in Parser::new(source).into_offset_iter() {
        if matches!(event, Event::Start(Tag::Link { dest_url, .. }) if &*dest_url == "#screen") {
            kept += &source[from..range.start.max(from)];
            from = range.end.max(from);
        }
    }
    kept + &source[from..]
}

fn item_number(marker: &str) -> Option<u64> {
    marker.strip_suffix('.')?.parse().ok()
}

fn list_tag(block: &Block) -> Option<&'static str> {
    match block {
        Block::Item(marker, _) => Some(item_number(marker).map_or("ul", |_| "ol")),
        _ => None,
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(text) => format!("<p>{}</p>\n", runs(text)),
        Block::Item(marker, text) => match item_number(marker) {
            Some(number) => format!("<li value=\"{number}\">{}</li>\n", runs(text)),
            None => format!("<li>{}</li>\n", runs(text)),
        },
        Block::Code(lines) => {
            let lines: Vec<_> = lines.iter().map(|line| escape(line)).collect();
            format!("<pre>{}</pre>\n", lines.join("\n"))
        }
        Block::Table(rows) => {
            let row = |(index, cells): (usize, &Vec<Vec<Run>>)| {
                let tag = if index == 0 { "th" } else { "td" };
                let cell = |cell: &Vec<Run>| format!("<{tag}>{}</{tag}>", runs(cell));
                format!("<tr>{}</tr>\n", cells.iter().map(cell).collect::<String>())
            };
            let rows: String = rows.iter().enumerate().map(row).collect();
            format!("<table>\n{rows}</table>\n")
        }
    }
}

fn runs(runs: &[Run]) -> String {
    let stretch = |alike: &[Run]| {
        let text = escape(&prose::words(alike));
        match alike[0].emphasis {
            Emphasis::Normal => text,
            Emphasis::Strong => format!("<strong>{text}</strong>"),
            Emphasis::Emphasis => format!("<em>{text}</em>"),
            Emphasis::Code => format!("<code>{text}</code>"),
        }
    };
    let stretches = runs.chunk_by(|a, b| a.emphasis == b.emphasis);
    stretches.map(stretch).collect()
}
