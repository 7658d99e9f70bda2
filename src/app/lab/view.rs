//! Lays out the lab screen.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::{LabScreen, table};
use crate::course::lab::{EXPERIMENTS, Experiment, Parameter};
use crate::view::{Surface, Target, chart, markdown, theme};

/// Beyond this a chart gains nothing from more room.
const MAX_CHART_SIZE: Size = Size::new(150, 42);

pub fn draw(screen: &LabScreen, surface: &mut Surface, area: Rect) {
    let area = area.centered_horizontally(Constraint::Max(MAX_CHART_SIZE.width));
    let text = |area: Rect| area.inner(Margin::new(2, 0));
    let wrap = |span| markdown::wrap(vec![span], Span::raw(""), text(area).width);
    let notice = wrap(Span::raw(screen.chart.notice.clone()));
    let help = wrap(match &screen.refusal {
        Some(refusal) => Span::styled(refusal.to_string(), theme::BAD),
        None => Span::styled(help(screen), theme::QUIET),
    });
    let [tabs, figure, sentence, _, parameters, advice] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Max(MAX_CHART_SIZE.height),
        Constraint::Length(notice.len().max(2) as u16),
        Constraint::Length(u16::from(area.height >= 20)),
        Constraint::Length(1),
        Constraint::Length(help.len() as u16),
    ])
    .areas(area);

    draw_tabs(screen, surface, tabs);
    match screen.table {
        None => chart::draw(&screen.chart, figure, surface.buffer),
        Some(offset) => table::draw(&screen.chart, offset, surface, figure),
    }
    surface.draw(Paragraph::new(notice), text(sentence));
    draw_parameters(screen, surface, parameters.inner(Margin::new(1, 0)));
    surface.draw(Paragraph::new(help), text(advice));
}

fn help(screen: &LabScreen) -> String {
    let parameter = screen.parameter();
    let action = match (parameter.is_solvable(), screen.setup().is_given(parameter)) {
        _ if screen.typing.is_some() => "",
        (true, true) => " Type a value, or Delete to solve for it.",
        (true, false) => " Solved for; type a value to fix it.",
        (false, _) => " Type a value, or use ↑↓.",
    };
    format!(
        "{}: {}, {}.{action}",
        parameter.name,
        parameter.meaning,
        parameter.range()
    )
}

fn draw_tabs(screen: &LabScreen, surface: &mut Surface, area: Rect) {
    let tab = |(index, experiment): (usize, &Experiment)| {
        choice(Line::from(experiment.id), index == screen.current)
    };
    let tabs = EXPERIMENTS.iter().enumerate().map(tab).collect();
    draw_choices(tabs, Target::Item, surface, area.inner(Margin::new(1, 0)));
}

fn draw_parameters(screen: &LabScreen, surface: &mut Surface, area: Rect) {
    if let Some(line) = &screen.typing {
        let prompt = if line.text().contains('=') {
            ""
        } else {
            screen.parameter().name
        };
        let prompt = Span::styled(format!(" {prompt} › "), theme::ACCENT.bold());
        let indent = prompt.width() as u16;
        let (text, column) = line.typed().visible(area.width.saturating_sub(indent));
        surface.draw(Line::from(vec![prompt, Span::raw(text)]), area);
        surface.cursor = Some(Position::new(area.x + indent + column, area.y));
        return;
    }
    let setup = screen.setup();
    let field = |(index, parameter): (usize, &Parameter)| {
        let (name, value) = (parameter.name, setup.shown(parameter));
        let field = match setup.is_given(parameter) {
            true => Line::styled(format!("{name}={value}"), theme::STRONG),
            false => Line::from(format!("({name}={value})")),
        };
        choice(field, index == screen.selected)
    };
    let fields = screen.parameters().iter().enumerate().map(field).collect();
    draw_choices(fields, Target::Subitem, surface, area);
}

/// Brackets show which is chosen even where styles do not.
fn choice(line: Line<'static>, chosen: bool) -> Line<'static> {
    match chosen {
        true => Line::styled(format!("[{line}]"), theme::ACCENT.bold()),
        false => Line::styled(format!(" {line} "), line.style),
    }
}

/// A row of things to click, closed up as far as the width demands.
fn draw_choices(
    choices: Vec<Line>,
    target: fn(usize) -> Target,
    surface: &mut Surface,
    area: Rect,
) {
    let needed: usize = choices.iter().map(Line::width).sum();
    let spare = i32::from(area.width) - needed as i32;
    let gap = spare.div_euclid(choices.len() as i32).clamp(-1, 2);
    let mut x = area.x;
    for (index, choice) in choices.into_iter().enumerate() {
        let width = choice.width() as u16;
        let spot = Rect { x, width, ..area }.intersection(area);
        // Where neighbours overlap, a padding space must not rub out a bracket.
        let text = choice.to_string();
        let inset = u16::from(text.starts_with(' '));
        surface.draw(
            Line::styled(text.trim(), choice.style),
            spot.inner(Margin::new(inset, 0)),
        );
        surface.clickable(spot, target(index));
        x = (x + width).saturating_add_signed(gap as i16);
    }
}
