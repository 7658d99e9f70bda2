//! The lab's experiments, and the commands that do one job and exit.

use std::time::Instant;

use super::pty::Pty;
use super::table::{heading, medians, ms, row, timed};
use super::user::{BINARY, User};

/// Each experiment, and the parameter that makes it ten times its usual size.
const EXPERIMENTS: [(&str, &str); 7] = [
    ("calculator", "n=10M"),
    ("saturation", "n=10k"),
    ("hashes", "n=10k"),
    ("memory", "n=10M"),
    ("floor", "n=100"),
    ("base-rate", "members=0.01%"),
    ("race", "n=1M"),
];

pub fn lab() {
    let columns = [
        "Experiment",
        "First frame",
        "Last frame",
        "`--plain`",
        "`--json`",
    ];
    heading("The lab, ms at the usual size / ten times it", &columns);
    let user = User::new();
    for (name, larger) in EXPERIMENTS {
        let setups = [vec!["lab", name], vec!["lab", name, larger]];
        let times = medians(3, 8, |index| {
            let (column, setup) = (index / 2, &setups[index % 2]);
            if let Some(flag) = column
                .checked_sub(2)
                .map(|flag| ["--plain", "--json"][flag])
            {
                return timed(|| user.output(&[&setup[..], &[flag]].concat()));
            }
            let start = Instant::now();
            let mut pty = Pty::spawn(user.command(BINARY, setup));
            pty.wait_for_frame();
            if column == 1 {
                pty.wait_until("the end of the run", |pty| {
                    !pty.text().contains("measuring")
                });
            }
            start.elapsed()
        });
        let pairs = times.chunks(2);
        row(
            name,
            pairs.map(|pair| format!("{} / {}", ms(pair[0]), ms(pair[1]))),
        );
    }
}

pub fn tools() {
    heading("Whole commands, ms", &["Command", "Usual", "Ten times"]);
    let user = User::new();
    for (name, steps) in [("usual.md", 10), ("long.md", 100)] {
        let step = |number| {
            format!(
                "## Step {number}\n```run\nadd film {number}\n```\nNow `{{{{ bitstring }}}}`.\n"
            )
        };
        let steps: String = (0..steps).map(step).collect();
        user.write(
            name,
            &format!("+++\nid = 'mine'\ntitle = 'Mine'\n+++\n{steps}"),
        );
    }
    user.write("filter.rs", &user.output(&["grade", "--solution", "rust"]));
    let rustc = user.command("rustc", &["-O", "--edition=2024", "filter.rs"]);
    assert!(Pty::spawn(rustc).exit().success());

    let jobs: [(&str, &[&str]); 8] = [
        ("`check`, the course", &["check"]),
        ("`check`, 10 steps", &["check usual.md", "check long.md"]),
        (
            "`drill --json`, 10 questions",
            &["drill --json", "drill --json --count=100"],
        ),
        (
            "`handout`, 10 steps",
            &["handout usual.md -o out", "handout long.md -o out"],
        ),
        (
            "`worksheet`, 30 students",
            &[
                "worksheet --students=30 -o out",
                "worksheet --students=300 -o out",
            ],
        ),
        ("`list`", &["list"]),
        ("`grade`, the Rust solution", &["grade -- ./filter"]),
        ("`--version`", &["--version"]),
    ];
    let mut runs = 0;
    for (name, lines) in jobs {
        let times = medians(3, lines.len(), |index| {
            runs += 1;
            let line = lines[index].replace("-o out", &format!("-o out-{runs}"));
            let arguments: Vec<_> = line.split(' ').collect();
            timed(|| user.output(&arguments))
        });
        row(
            name,
            (0..2).map(|index| times.get(index).copied().map_or("–".into(), ms)),
        );
    }
}
