//! Each stated limit, just inside it and just past it, through the program under a memory cap.

// macOS accepts `ulimit -v` only in recent releases, and does not hold a process to it.
#![cfg(target_os = "linux")]

mod lessons;

use std::fs::{self, File};
use std::process::Command;

use tempfile::TempDir;

const MIB: usize = 1 << 20;
/// The cap in MiB: room for the program and one filter of 200 MiB, but not for two.
const SMALL: u64 = 320;
/// Room for the largest filter.
const LARGE: u64 = 4096 + SMALL;

/// A folder to run the program in, with a cap on its address space in MiB.
struct Capped(TempDir, u64);

impl Capped {
    fn at(mebibytes: u64) -> Self {
        Self(tempfile::tempdir().unwrap(), mebibytes)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// The exit status, then standard output and standard error. An abort fails the test, as
    /// does a minute of processor time.
    #[track_caller]
    fn program(&self, args: &str, input: impl AsRef<[u8]>) -> (i32, String) {
        self.write("input", input);
        let script = format!(
            "ulimit -v {} && ulimit -t 60 && exec \"$0\" {args} <input",
            self.1 << 10
        );
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_bloomtutor")])
            .current_dir(&self.0)
            .env("BLOOMTUTOR_HOME", self.0.path())
            // Each thread would take address space, and so make the caps depend on the machine.
            .env("RAYON_NUM_THREADS", "2")
            .env("MALLOC_ARENA_MAX", "1")
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let status = output
            .status
            .code()
            .unwrap_or_else(|| panic!("{}: {text:.500}", output.status));
        (status, text)
    }

    /// Runs commands separated by `;`.
    #[track_caller]
    fn run(&self, commands: &str) -> (i32, String) {
        self.program("run", commands.replace(';', "\n"))
    }
}

#[track_caller]
fn assert_ends((status, text): (i32, String), expected: i32, part: &str) {
    assert!(
        status == expected && text.contains(part),
        "no {part:?} in status {status}:\n{text:.2000}"
    );
}

#[test]
fn a_filter_may_take_4_gib_and_no_more() {
    for (options, m) in [
        ("k=3", 1_u64 << 35),
        ("kind=counting", 1 << 33),
        ("kind=blocked", 1 << 35),
        ("kind=cuckoo", 1 << 32),
        ("kind=guava k=3", 1 << 35),
    ] {
        let inside = format!("new {options} m={m}; add Up; query Up");
        assert_ends(Capped::at(LARGE).run(&inside), 0, "true positive");
        assert_ends(Capped::at(SMALL).run(&inside), 1, "not enough memory");
        let past = format!("new {options} m={}", m + 1);
        assert_ends(Capped::at(SMALL).run(&past), 1, "4 GiB limit");
    }
    assert_ends(
        Capped::at(SMALL).run("new kind=scalable n=5B"),
        1,
        "4 GiB limit",
    );
}

#[test]
fn k_may_be_255_and_no_more() {
    let capped = Capped::at(SMALL);
    let inside = "new m=1M k=255; add Up; save f; open f; query Up; stats";
    assert_ends(capped.run(inside), 0, "255 hashes");
    assert_ends(capped.run("new m=1M k=256"), 1, "from 1 to 255");
}

#[test]
fn an_item_may_take_1_mib_and_no_more() {
    let capped = Capped::at(SMALL);
    let item = "é".repeat(MIB / 2);
    let inside = format!("add {item}\r\nquery {item}\r\n");
    assert_ends(capped.program("run", &inside), 0, "true positive");
    capped.write("items", format!("a\r\n{item}\r\nb"));
    assert_ends(
        capped.run(&format!("add-file items; query {item}")),
        0,
        "true positive",
    );
    capped.write("items", format!("a\r\n{item}x\r\nb"));
    assert_ends(
        capped.run("add-file items"),
        1,
        "line 2 is longer than the limit of 1 MiB",
    );
    assert_ends(capped.run(&format!("add {item}x")), 1, "1 MiB");

    assert_ends(
        capped.program("play --plain", format!("add {item}\nadd {item}x\n")),
        0,
        "1 MiB",
    );
    assert_ends(
        capped.program("play --plain", format!("query {item}")),
        0,
        "true positive",
    );
}

#[test]
fn a_plain_session_outlives_a_line_that_it_refuses() {
    let long = "x".repeat(3 * MIB);
    for (line, why) in [
        (&b"add caf\xe9"[..], "line 2 is not valid text"),
        (long.as_bytes(), "line 2 is longer"),
    ] {
        let input = [b"add Up\n", line, b"\nquery Up\n"].concat();
        let ending = Capped::at(SMALL).program("play --plain", input);
        assert_ends(ending.clone(), 0, why);
        assert_ends(ending, 0, "true positive");
    }
}

#[test]
fn a_line_larger_than_memory_is_refused() {
    let capped = Capped::at(SMALL);
    capped.write("line", "x".repeat(2 * MIB));
    let file = File::options()
        .append(true)
        .open(capped.0.path().join("line"));
    file.unwrap().set_len(1 << 30).unwrap();
    assert_ends(capped.run("add-file line"), 1, "1 MiB");
    assert_ends(capped.program("run line", ""), 1, "1 MiB");
    assert_ends(capped.program("check ./line", ""), 1, "1 MiB");
}

#[test]
fn memory_that_cannot_be_had_is_an_error_and_changes_nothing() {
    let capped = Capped::at(SMALL);
    let start = "new m=200MiB k=3; add Up";
    for command in [
        "new m=200MiB",
        "use b",
        "fill 10M",
        "union a",
        "intersect a",
        "reload",
    ] {
        assert_ends(
            capped.run(&format!("{start}; {command}")),
            1,
            "not enough memory",
        );
    }
    let after = format!("{start}; fill 10M; query Up; stats").replace(';', "\n");
    assert_ends(
        capped.program("play --plain", after),
        0,
        "Really in the set: 1.",
    );
}

#[test]
fn noting_cells_for_undo_does_not_outrun_memory() {
    let noted = "new m=2GiB k=200; fill 40k";
    assert_ends(Capped::at(2048 + 100).run(noted), 1, "not enough memory");
}

#[test]
fn remembering_a_file_does_not_outrun_memory() {
    let capped = Capped::at(64);
    let lines: String = (0..3_000_000).map(|line| format!("{line}\n")).collect();
    capped.write("items", lines);
    assert_ends(
        capped.run("new m=1M k=1; add-file items; query 5"),
        1,
        "not enough memory",
    );
}

#[test]
fn a_scalable_filter_stops_growing_when_memory_ends() {
    let script = "new kind=scalable n=500k p=1e-60\nfill 100M";
    let capped = Capped::at(72);
    capped.write("script", script);
    assert_ends(capped.program("run script", ""), 1, "not enough memory");
}

#[test]
fn a_header_is_believed_only_if_the_file_is_as_long() {
    let capped = Capped::at(SMALL);
    assert_ends(capped.run("new m=64 k=3; save small"), 0, "small");
    let mut saved = fs::read(capped.0.path().join("small")).unwrap();
    saved[32..40].copy_from_slice(&(1_u64 << 35).to_le_bytes());
    let guava = |words: i32| [&[1, 3][..], &words.to_be_bytes(), &[0; 8]].concat();
    for (command, bytes) in [("open", saved), ("import-guava", guava(1 << 29))] {
        let command = format!("{command} huge");
        capped.write("huge", &bytes);
        assert_ends(capped.run(&command), 1, "truncated");
        let file = File::options()
            .append(true)
            .open(capped.0.path().join("huge"));
        file.unwrap()
            .set_len(bytes.len() as u64 - 8 + (4 << 30))
            .unwrap();
        assert_ends(capped.run(&command), 1, "not enough memory");
    }
    assert_ends(capped.run("open /dev/null"), 1, "not an ordinary file");
    for words in [i32::MAX, -1] {
        capped.write("huge", guava(words));
        assert_ends(capped.run("import-guava huge"), 1, "huge: ");
    }
}
