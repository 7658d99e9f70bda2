//! A frame as SVG.

use bloomtutor::host::handout::{Palette, svg};
use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;

fn on_paper(rows: &[&str]) -> String {
    svg(&Buffer::with_lines(rows.iter().copied()), Palette::PAPER)
}

#[test]
fn each_letter_is_centred_in_its_own_cells() {
    let picture = on_paper(&["  a   b千c", "e\u{301}<"]);
    assert!(picture.contains(r##"<text x="25 35 65 80 95" y="15" fill="#111111">a b千c</text>"##));
    assert!(picture.contains("<text x=\"5\" y=\"35\" fill=\"#111111\">e\u{301}</text>"));
    assert!(picture.contains(r##"<text x="15" y="35" fill="#111111">&lt;</text>"##));
}

#[test]
fn lines_blocks_and_dots_are_shapes_and_neighbours_join() {
    for (rows, path) in [
        (&["───"][..], "M0 9.5h30v1h-30z"),
        (&["│", "│"], "M4.5 0h1v40h-1z"),
        (&["██", "██"], "M0 0h20v40h-20z"),
        (&["▁"], "M0 17.5h10v2.5h-10z"),
        (&["▎"], "M0 0h2.5v20h-2.5z"),
        (&["▚"], "M0 0h5v10h-5zM5 10h5v10h-5z"),
        (&["⢁"], "M2.5 2.5h0M7.5 17.5h0"),
    ] {
        let picture = on_paper(rows);
        assert!(picture.contains(&format!(" d=\"{path}\"")), "{picture}");
        assert!(!picture.contains("<text"));
    }
}

#[test]
fn a_terminal_picture_stands_alone_with_its_words_as_the_alternative() {
    let buffer = Buffer::with_lines([
        Line::from("╭ Bits ╮").dim(),
        Line::from(vec![
            "│".dim(),
            " 1 ".cyan().reversed(),
            " no".red().bold(),
            "│".dim(),
        ]),
        Line::from("╰──────╯").dim(),
    ]);
    let picture = svg(&buffer, Palette::TERMINAL);
    assert!(picture.contains(r#"role="img" aria-label="Bits; 1 no""#));
    insta::assert_snapshot!(picture);
}
