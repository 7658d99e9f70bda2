//! Byte identity with the real Guava, in both directions.
//!
//! These need a JDK and Debian's `libguava-java`: `cargo test --test guava -- --ignored`.

use std::fs;
use std::process::Command;

use bloomtutor::filter::{Encoding, Filter, Kind, Scheme, Spec};
use tempfile::TempDir;

/// Guava, and the annotations without which the compiler warns about it.
const JARS: &str = "/usr/share/java/guava.jar:/usr/share/java/error_prone_annotations.jar";

/// A scratch folder in which `Oracle.java` is compiled and run.
struct Guava(TempDir);

impl Guava {
    fn compile() -> Self {
        let guava = Self(TempDir::new().unwrap());
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/guava/Oracle.java");
        guava.run(
            "javac",
            &["-Xlint:all", "-Werror", "-cp", JARS, "-d", ".", source],
        );
        guava
    }

    fn run(&self, program: &str, arguments: &[&str]) -> String {
        let mut command = Command::new(program);
        let output = command.args(arguments).current_dir(&self.0).output();
        let output = output.unwrap_or_else(|error| panic!("{program}: {error}"));
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    fn oracle(&self, encoding: Encoding, items: &[String], arguments: &[&str]) -> String {
        fs::write(self.0.path().join("items"), items.join("\n") + "\n").unwrap();
        let (classes, encoding) = (format!("{JARS}:."), encoding.to_string());
        self.run(
            "java",
            &[&["-cp", &classes, "Oracle", &encoding], arguments].concat(),
        )
    }

    fn write(&self, encoding: Encoding, n: u64, p: f64, items: &[String]) -> Vec<u8> {
        self.oracle(encoding, items, &["write", &n.to_string(), &p.to_string()]);
        fs::read(self.0.path().join("filter")).unwrap()
    }

    fn query(&self, filter: &Filter, items: &[String]) -> Vec<bool> {
        fs::write(self.0.path().join("filter"), export(filter)).unwrap();
        let answers = self.oracle(filter.encoding(), items, &["query"]);
        answers.chars().map(|answer| answer == '1').collect()
    }
}

/// Awkward items first, then plain ones of every length around MurmurHash3's 16-byte block.
fn items(encoding: Encoding, count: u64) -> Vec<String> {
    let (awkward, plain): (_, fn(u64) -> String) = match encoding {
        Encoding::Text | Encoding::Utf16 => (
            ["", "é", "千と千尋の神隠し", "🎬 Schindler's List"].map(String::from),
            |i| format!("{}{i}", "x".repeat(i as usize % 40)),
        ),
        Encoding::Int => (
            [i32::MIN, -1, 0, i32::MAX].map(|item| item.to_string()),
            |i| (i * 10_007).to_string(),
        ),
        Encoding::Long => (
            [i64::MIN, -1, 0, i64::MAX].map(|item| item.to_string()),
            |i| (i * 1_000_003).to_string(),
        ),
    };
    let all = awkward.into_iter().chain((1..).map(plain));
    all.take(count as usize).collect()
}

fn holding(spec: &Spec, items: &[String]) -> Filter {
    let mut filter = Filter::new(spec).unwrap();
    for item in items {
        filter.add(&filter.encode(item).unwrap()).unwrap();
    }
    filter
}

fn answers(filter: &Filter, items: &[String]) -> Vec<bool> {
    let answer = |item: &String| filter.might_contain(&filter.encode(item).unwrap());
    items.iter().map(answer).collect()
}

fn export(filter: &Filter) -> Vec<u8> {
    let mut bytes = Vec::new();
    filter.write_guava(&mut bytes).unwrap();
    bytes
}

#[test]
#[ignore = "needs Java and Guava"]
fn both_write_the_same_bytes_and_answer_alike_from_the_others() {
    let guava = Guava::compile();
    for encoding in Encoding::ALL {
        for (n, p) in [
            (10, 0.01),
            (100, 0.7),
            (1_000, 0.03),
            (5_000, 1e-9),
            (50_000, 0.001),
        ] {
            let case = format!("item={encoding} n={n} p={p}");
            let asked = items(encoding, 3 * n);
            let added = &asked[..n as usize];
            let spec = Spec {
                kind: Kind::Guava,
                encoding,
                n: Some(n),
                p: Some(p),
                ..Spec::default()
            };
            let ours = holding(&spec, added);
            let theirs = guava.write(encoding, n, p, added);
            assert!(export(&ours) == theirs, "{case}");

            let imported = Filter::read_guava(&theirs[..], theirs.len() as u64, encoding).unwrap();
            let expected = guava.query(&ours, &asked);
            assert!(expected[..added.len()].iter().all(|&maybe| maybe), "{case}");
            assert!(answers(&imported, &asked) == expected, "{case}");
            assert!(export(&imported) == theirs, "{case}");
        }
    }
}

#[test]
#[ignore = "needs Java and Guava"]
fn guava_reads_a_standard_filter_of_whole_words() {
    let guava = Guava::compile();
    let asked = items(Encoding::Text, 2_000);
    // Past 127, k is a negative byte to Java.
    for (m, k) in [(640, 3), (6_400, 200)] {
        let spec = Spec {
            scheme: Some(Scheme::Double),
            m: Some(m),
            k: Some(k),
            ..Spec::default()
        };
        let filter = holding(&spec, &asked[..100]);
        assert!(
            guava.query(&filter, &asked) == answers(&filter, &asked),
            "m={m} k={k}"
        );
    }
}
