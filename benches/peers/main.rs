//! Times the engine beside its peers, and prints Markdown tables. `docs/speed.md` has the method.
//!
//! `cargo bench --bench peers -- 50M urls` runs only the races whose names have all those words.

mod guava;
mod keys;
mod libraries;
mod processes;
mod score;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use strum::VariantArray;

use keys::Keys;
use score::Scores;

/// The target of every filter.
const RATE: f64 = 0.01;

/// Contenders that take turns on the same items, and the pairs of them to compare.
struct Race {
    name: &'static str,
    run: fn(Keys) -> Result<Scores>,
    pairs: &'static [(&'static str, &'static str)],
}

const RACES: [Race; 3] = [
    Race {
        name: "1M",
        run: |keys| libraries::race(keys, 1_000_000),
        pairs: &[
            ("double", "Guava"),
            ("mixed", "Guava"),
            ("mixed", "fastbloom"),
            ("hashed", "fastbloom"),
            ("blocked", "fastbloom"),
            ("blocked", "sbbf-rs-safe"),
        ],
    },
    Race {
        name: "50M",
        run: |keys| libraries::race(keys, 50_000_000),
        pairs: &[
            ("double", "fastbloom"),
            ("mixed", "fastbloom"),
            ("hashed", "fastbloom"),
            ("blocked", "sbbf-rs-safe"),
        ],
    },
    Race {
        name: "files",
        run: |keys| processes::race(keys, 10_000_000),
        pairs: &[
            ("run, one thread", "DCSO bloom"),
            ("run, all cores", "DCSO bloom"),
        ],
    },
];

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1);
    let wanted: Vec<String> = arguments.filter(|word| !word.starts_with('-')).collect();
    let mut results = Vec::new();
    for race in &RACES {
        for &keys in Keys::VARIANTS {
            let names = [race.name.to_owned(), keys.to_string()];
            if wanted
                .iter()
                .all(|word| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
            {
                writeln!(io::stderr(), "timing {} {keys}", race.name)?;
                results.push((race, keys, (race.run)(keys)?));
            }
        }
    }
    ensure!(
        !results.is_empty(),
        "nothing matches: name one of 1M, 50M and files, or one of member, words and urls, or both"
    );
    let mut out = io::stdout().lock();
    write_times(&mut out, &results)?;
    writeln!(out)?;
    Ok(write_ratios(&mut out, &results)?)
}

fn write_times(out: &mut impl Write, results: &[(&Race, Keys, Scores)]) -> io::Result<()> {
    writeln!(
        out,
        "| Race | Items | Contender | ns an item (add / hit / miss) | Measured rate |"
    )?;
    writeln!(out, "| --- | --- | --- | --- | --- |")?;
    for (race, keys, scores) in results {
        for (name, score) in &scores.0 {
            let nanos = score.nanos.map(|nanos| format!("{nanos:.1}")).join(" / ");
            let percent = score.rate * 100.0;
            writeln!(
                out,
                "| {} | {keys} | {name} | {nanos} | {percent:.2}% |",
                race.name
            )?;
        }
    }
    Ok(())
}

fn write_ratios(out: &mut impl Write, results: &[(&Race, Keys, Scores)]) -> io::Result<()> {
    writeln!(
        out,
        "| Race | Ours | Peer | Items | Batch (add / hit / miss) | One at a time |"
    )?;
    writeln!(out, "| --- | --- | --- | --- | --- | --- |")?;
    for race in &RACES {
        for (ours, peer) in race.pairs {
            for (_, keys, scores) in results.iter().filter(|(run, ..)| run.name == race.name) {
                let ratios = |ours: &str| {
                    let (ours, theirs) = (scores.best(ours)?, scores.best(peer)?);
                    Some(
                        [0, 1, 2]
                            .map(|work| format!("{:.1}×", theirs[work] / ours[work]))
                            .join(" / "),
                    )
                };
                let single = ratios(&format!("{ours}, single"));
                // A whole process has no choice of call, and counts as a batch.
                let batch = match single {
                    Some(_) => ratios(&format!("{ours}, batch")),
                    None => ratios(ours),
                };
                let [batch, single] = [batch, single].map(Option::unwrap_or_default);
                writeln!(
                    out,
                    "| {} | {ours} | {peer} | {keys} | {batch} | {single} |",
                    race.name
                )?;
            }
        }
    }
    Ok(())
}
