//! The lab's charts as they are drawn, at the size a lesson gives them and at every other.

use std::sync::LazyLock;

use bloomtutor::course::lab::{Chart, ChartStatus, EXPERIMENTS, Measurement, Setup, Value};
use bloomtutor::host::Native;
use bloomtutor::view::chart;
use pollster::FutureExt;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// Each experiment, measured, with a steady number in place of each time.
static CHARTS: LazyLock<Vec<(&str, Chart)>> = LazyLock::new(|| {
    let lines = [
        "calculator n=1e12",
        "saturation",
        "saturation p=0.01% axis=log",
        "hashes",
        "memory",
        "floor vary=p n=1",
        "base-rate",
        "race n=10k",
    ];
    let measured = |line: &'static str| {
        let setup: Setup = line.parse().unwrap();
        let mut chart = setup.chart();
        setup
            .measure(&Native::job(), |mut measurement| {
                if let Measurement::Cell { row, column, value } = &mut measurement
                    && column.id.ends_with("_ns")
                {
                    *value = Value::Number(10.0 + 5.0 * *row as f64);
                }
                chart.record(measurement);
            })
            .block_on();
        (line, chart)
    };
    lines.map(measured).into()
});

fn measured(line: &str) -> &'static Chart {
    &CHARTS.iter().find(|(each, _)| *each == line).unwrap().1
}

fn drawn(chart: &Chart, columns: u16, rows: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
    chart::draw(chart, buffer.area, &mut buffer);
    let line = |cells: &[ratatui::buffer::Cell]| cells.iter().map(|cell| cell.symbol()).collect();
    let lines: Vec<String> = buffer.content.chunks(columns.into()).map(line).collect();
    lines.join("\n")
}

#[test]
fn every_chart_reads_at_a_lessons_size() {
    let pictures: Vec<_> = CHARTS
        .iter()
        .map(|(_, chart)| drawn(chart, 80, 12))
        .collect();
    insta::assert_snapshot!(pictures.join("\n"));
}

#[test]
fn a_tall_box_shows_whiskers_and_upper_bounds() {
    let picture = drawn(measured("saturation p=0.01% axis=log"), 100, 30);
    assert!(picture.contains("▼ no hits: upper bound") && picture.matches('▼').count() >= 3);
    assert!(drawn(measured("memory"), 100, 30).contains("├─"));
    insta::assert_snapshot!(picture);
}

#[test]
fn the_best_k_is_bracketed_above_its_place_on_the_axis() {
    let picture = drawn(measured("hashes"), 120, 30);
    let column = |text: &str| {
        let line = picture.lines().rfind(|line| line.contains(text)).unwrap();
        line[..line.rfind(text).unwrap()].chars().count() as f64 + 1.0
    };
    let (five, ten) = (column(" 5 "), column(" 10 "));
    assert_eq!(
        (5.0 + 5.0 * (column("[") - five) / (ten - five)).round(),
        7.0
    );
    assert_eq!(picture.matches('●').count(), 30 + 1);
}

#[test]
fn theory_shows_before_anything_is_measured() {
    let mut chart = "saturation".parse::<Setup>().unwrap().chart();
    let picture = drawn(&chart, 80, 12);
    assert!(picture.contains("measuring…") && picture.matches('◉').count() == 1);
    assert!(picture.matches(|c| ('⠁'..='⣿').contains(&c)).count() > 60);
    chart.record(Measurement::End(ChartStatus::Failed("no memory".into())));
    assert!(drawn(&chart, 80, 12).contains(" no memory "));
}

#[test]
fn any_size_draws_and_stays_within_its_box() {
    let unmeasured = EXPERIMENTS.iter().map(|each| Setup::new(each).chart());
    let window = Rect::new(0, 0, 90, 26);
    for chart in CHARTS
        .iter()
        .map(|(_, chart)| chart.clone())
        .chain(unmeasured)
    {
        for columns in (0..18).chain([30, 60, 85, 300]) {
            for rows in (0..9).chain([12, 19, 300]) {
                let (area, mut buffer) = (Rect::new(2, 1, columns, rows), Buffer::empty(window));
                chart::draw(&chart, area, &mut buffer);
                let mut outside = window.positions().filter(|&place| !area.contains(place));
                assert!(outside.all(|place| buffer[place].symbol() == " "), "{area}");
            }
        }
    }
}
