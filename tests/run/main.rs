//! `bloomtutor run`, as a process.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

fn start(folder: &Path, args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bloomtutor"));
    command.arg("run").args(args).current_dir(folder);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The exit status, standard output and standard error.
fn run_in(folder: &Path, args: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut child = start(folder, args);
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn objects_in(folder: &Path, script: &str) -> Vec<Value> {
    let (status, out, errors) = run_in(folder, &["--json", "-c", &script.replace(';', "\n")], b"");
    assert_eq!((status, errors.as_str()), (0, ""));
    out.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn objects(script: &str) -> Vec<Value> {
    objects_in(Path::new("."), script)
}

#[test]
fn the_eight_bit_walkthrough() {
    let steps = objects(
        "add Titanic; add Avatar; query Ratatouille; add The Godfather; remove The Godfather",
    );
    let filters = steps
        .iter()
        .map(|step| json!([step["filter"]["bitstring"], step["filter"]["estimated_fpp"]]));
    let expected = json!([
        ["01100000", 0.0625],
        ["01100100", 0.140625],
        ["01100100", 0.140625],
        ["01100101", 0.25],
        ["01100000", 0.0625]
    ]);
    assert_eq!(filters.collect::<Value>(), expected);
    assert_eq!(
        json!([
            steps[1]["command"],
            steps[1]["positions"],
            steps[1]["changed"]
        ]),
        json!(["add", [2, 2], true])
    );
    assert_eq!(
        json!([steps[2]["maybe"], steps[2]["added"]]),
        json!([true, false])
    );
    assert_eq!(steps[4]["lost"], json!(["Avatar"]));
}

#[test]
fn hash_shows_every_stage() {
    let steps =
        objects("hash Amélie; new m=1000003; hash \"\"; new m=1000 k=3 hash=double; hash Titanic");
    assert_eq!(
        json!([steps[0]["hex"], steps[0]["mask"]]),
        json!(["41 6d c3 a9 6c 69 65", "10100000"])
    );
    assert_eq!(steps[2]["md5"], "d41d8cd98f00b204e9800998ecf8427e");
    assert_eq!(
        steps[2]["md5_int"]
            .as_str()
            .unwrap()
            .parse::<u128>()
            .unwrap()
            % 1_000_003,
        718_089
    );
    assert_eq!(steps[2]["positions"], json!([204_113, 718_089]));
    let murmur = ["h1", "positions", "words", "offsets"].map(|key| &steps[4][key]);
    assert_eq!(
        json!(murmur),
        json!(["52a85e3017e42750", [352, 961, 570], [5, 15, 8], [32, 1, 58]])
    );
}

#[test]
fn fill_then_measure_gives_the_known_counts() {
    let cases = [
        ("n=1M p=1% hash=double", 1_000_000, 4_967_181, 10_029),
        ("n=1M p=1%", 1_000_000, 4_967_312, 10_046),
        ("n=100k p=1%", 300_000, 851_212, 435_664),
    ];
    for (options, items, ones, false_positives) in cases {
        let steps = objects(&format!(
            "new {options}; fill 7; fill {}; measure 1M",
            items - 7
        ));
        let measured = json!([
            steps[3]["filter"]["ones"],
            steps[3]["queries"],
            steps[3]["false_positives"]
        ]);
        assert_eq!(measured, json!([ones, 1_000_000, false_positives]));
    }
}

#[test]
fn size_goes_past_what_can_be_built() {
    let size = &objects("size n=10B p=1%")[0];
    assert_eq!(
        json!(["n", "p", "m", "k"].map(|key| &size[key])),
        json!([10_000_000_000u64, 0.01, 95_850_583_774u64, 7])
    );
    assert_eq!(size["filter"]["m"], 8);
}

#[test]
fn guava_s_bytes_are_exported() {
    let folder = tempfile::tempdir().unwrap();
    objects_in(
        folder.path(),
        "new kind=guava n=10 p=1%; add Titanic; add Avatar; add The Godfather; export-guava g",
    );
    let hex: String = std::fs::read(folder.path().join("g"))
        .unwrap()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    assert_eq!(hex, "0107000000020014040008004406041002c004052001");
}

#[test]
fn a_script_runs_from_a_file_or_standard_input_and_stops_at_its_first_failure() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "\u{feff}# films\r\n\r\n  ADD Titanic\r\nfill 9\r\nUndo\r\nqeury Up\r\nadd Avatar\r\n";
    std::fs::write(folder.path().join("s.txt"), script).unwrap();
    for (args, input, name) in [
        (&["s.txt"][..], "", "s.txt"),
        (&[], script, "standard input"),
    ] {
        let (status, out, errors) = run_in(folder.path(), args, input.as_bytes());
        assert_eq!(
            errors,
            format!("error: {name}, line 6: unknown command \"qeury\"; did you mean query?\n")
        );
        assert_eq!(status, 1);
        assert!(
            out.contains("Undid: fill 9\n  Filter 01100000") && !out.contains("Avatar"),
            "{out}"
        );
    }
    assert_eq!(run_in(folder.path(), &["absent"], b"").0, 1);
    assert_eq!(run_in(folder.path(), &["--nonsense"], b"").0, 2);
}

#[test]
fn the_list_of_maybes_is_complete_and_safe() {
    let folder = tempfile::tempdir().unwrap();
    let lines: Vec<String> = (0..500).map(|number| format!("\x1b[{number}m")).collect();
    std::fs::write(folder.path().join("w"), lines.join("\n")).unwrap();
    assert_eq!(
        objects_in(folder.path(), "add-file w; query-file w --list")[1]["lines"],
        json!(lines)
    );
    let (_, out, _) = run_in(
        folder.path(),
        &["-c", "add-file w", "-c", "query-file w --list"],
        b"",
    );
    assert_eq!(
        out.lines()
            .filter(|line| line.starts_with("\\u{1b}["))
            .count(),
        500
    );
}

#[test]
fn a_list_feeds_a_pipe_line_by_line_with_nothing_else() {
    let mut child = start(
        Path::new("."),
        &["-c", "add Up", "-c", "query-file - --list"],
    );
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(input, "Titanic\nUp").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "Up");
    }
    drop(input);
    assert!(lines.next().is_none());
    let reports = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(reports.contains("2 of 4 lines answered maybe"), "{reports}");
    assert_eq!(run_in(Path::new("."), &[], b"add-file -\nUp\n").0, 1);
}

#[test]
fn a_pipe_gets_each_answer_at_once_and_may_close_early() {
    let mut child = start(Path::new("."), &["--json"]);
    let (mut input, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "add Titanic").unwrap();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut answer)
        .unwrap();
    assert!(answer.contains("01100000"));
    writeln!(input, "stats").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}
