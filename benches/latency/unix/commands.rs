//! Each playground command on each kind of filter, through each front end.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use super::table::{heading, ms, row, timed};
use super::user::User;

const KINDS: [&str; 6] = [
    "standard", "counting", "blocked", "scalable", "cuckoo", "guava",
];
const SIZES: [u64; 2] = [100_000, 1_000_000];
const ROUNDS: usize = 3;

/// One sitting, in order. `KIND` and `N` are filled in.
const SCRIPT: [&str; 27] = [
    "new kind=KIND n=N p=1%",
    "add-file items",
    "use b",
    "new kind=KIND n=N p=1%",
    "fill N",
    "measure N",
    "query-file items",
    "add Titanic",
    "query Titanic",
    "hash Titanic",
    "why Titanic",
    "collide",
    "undo",
    "redo",
    "remove Titanic",
    "verify",
    "reload",
    "stats",
    "size n=N p=1%",
    "help",
    "union a",
    "intersect a",
    "save! saved",
    "open saved",
    "export-guava! exported",
    "import-guava exported",
    "use a",
];

/// The time of each line of a script, or `None` for one that was refused.
type Times = Vec<Option<Duration>>;

pub fn run() {
    let mut sittings = Vec::new();
    for kind in KINDS {
        sittings.push(SIZES.map(|size| sit(kind, size)));
    }
    let print =
        |title: &str, columns: &[&str], cell: &dyn Fn(usize, usize, usize) -> Option<Duration>| {
            heading(title, &[&["Command"], columns].concat());
            for (line, text) in SCRIPT
                .iter()
                .enumerate()
                .filter(|(line, _)| is_first_use(*line))
            {
                let both = |column| match [0, 1].map(|size| cell(line, column, size)) {
                    [Some(usual), Some(large)] => format!("{} / {}", ms(usual), ms(large)),
                    _ => "–".to_owned(),
                };
                row(&format!("`{}`", word(text)), (0..columns.len()).map(both));
            }
        };
    print(
        "Commands on the screen, ms at 100,000 / 1,000,000 items",
        &KINDS,
        &|line, kind, size| sittings[kind][size][0][line],
    );
    print(
        "Commands on their slowest kind, ms at 100,000 / 1,000,000 items",
        &["Screen", "`--plain`", "`run`"],
        &|line, front, size| {
            sittings
                .iter()
                .filter_map(|kind| kind[size][front][line])
                .max()
        },
    );
}

fn word(line: &str) -> &str {
    line.split([' ', '!']).next().unwrap()
}

fn is_first_use(line: usize) -> bool {
    SCRIPT[..line]
        .iter()
        .all(|earlier| word(earlier) != word(SCRIPT[line]))
}

/// The least times on the screen, in `--plain` and in `run`.
fn sit(kind: &str, size: u64) -> [Times; 3] {
    let user = User::new();
    let items: String = (0..size).map(|item| format!("line {item}\n")).collect();
    user.write("items", &items);
    let script = SCRIPT.map(|line| line.replace("KIND", kind).replace('N', &size.to_string()));
    let mut screen = user.settled(&["play"], "m=", (80, 24));
    let mut least = [(); 3].map(|()| vec![Duration::MAX; script.len()]);
    let mut accepted = Vec::new();
    for _ in 0..ROUNDS {
        // `run` stops at a refusal, so it learns from `--plain` which lines to leave out.
        let plain = converse(&user, "play", &script);
        accepted = plain.iter().map(Option::is_some).collect();
        let lines = script.iter().zip(&accepted);
        let sound: Vec<_> = lines
            .map(|(line, &is_accepted)| if is_accepted { line } else { "stats" }.to_owned())
            .collect();
        let on_screen = sound.iter().map(|line| Some(screen.time_command(line)));
        let round = [on_screen.collect(), plain, converse(&user, "run", &sound)];
        for (least, time) in least.iter_mut().flatten().zip(round.iter().flatten()) {
            *least = time.unwrap_or_default().min(*least);
        }
    }
    least.map(|times| {
        accepted
            .iter()
            .zip(times)
            .map(|(ok, time)| ok.then_some(time))
            .collect()
    })
}

/// Sends lines down a pipe, one at a time, and times each reply.
fn converse(user: &User, subcommand: &str, script: &[String]) -> Times {
    let (replies, writer) = std::io::pipe().unwrap();
    let mut child = (user.piped(&[subcommand]).stdin(Stdio::piped()))
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut replies = BufReader::new(replies).lines().map(Result::unwrap);
    let mut count = 0;
    let mut exchange = |line: &str| {
        count += 1;
        // The reply to a quick second command marks the end of the first one's.
        let mark = format!("end-{count}");
        let mut is_refused = false;
        let time = timed(|| {
            input
                .write_all(format!("{line}\nhash {mark}\n").as_bytes())
                .unwrap();
            let mut reply = replies
                .by_ref()
                .inspect(|reply| is_refused |= reply.starts_with("error"));
            reply.find(|reply| reply.contains(&mark)).expect("a reply")
        });
        (!is_refused).then_some(time)
    };
    exchange("stats");
    let times = script.iter().map(|line| exchange(line)).collect();
    drop(input);
    child.wait().unwrap();
    times
}
