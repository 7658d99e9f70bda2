//! Taking times, and printing them as Markdown.

use std::time::{Duration, Instant};

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The median time of each of `count` contenders, which take turns so that load falls on all alike.
pub fn medians(
    rounds: usize,
    count: usize,
    mut time: impl FnMut(usize) -> Duration,
) -> Vec<Duration> {
    let mut times = vec![Vec::new(); count];
    for _ in 0..rounds {
        for (contender, times) in times.iter_mut().enumerate() {
            times.push(time(contender));
        }
    }
    times.into_iter().map(median).collect()
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Milliseconds, to about two figures.
pub fn ms(time: Duration) -> String {
    let ms = time.as_secs_f64() * 1000.0;
    let decimals = usize::from(ms < 10.0) + usize::from(ms < 1.0);
    format!("{ms:.decimals$}")
}

pub fn ratio(time: Duration, base: Duration) -> String {
    format!("{:.2}", time.div_duration_f64(base))
}

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len() - 1));
}

pub fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    let cells: Vec<_> = cells.into_iter().collect();
    println!("| {name} | {} |", cells.join(" | "));
}
