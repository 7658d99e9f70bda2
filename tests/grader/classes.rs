//! What the adapters find in a plain class, and what they say when there is none.

use crate::support::{assert_all_pass, assert_fails, cause, folder_with, grade, grade_file, text};

const BASICS: &str = "--only=protocol,members,reload";

fn refusal(name: &str, content: &str) -> String {
    let folder = folder_with(&[(name, content)]);
    let output = grade(&[name]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    text(&output.stderr).to_owned()
}

#[test]
#[ignore = "needs Python"]
fn python_classes_are_found_among_helpers_and_demo_code() {
    let file = "\u{feff}from __future__ import annotations\r
import json\r
class Bits:\r
    def __init__(self, size, fill): pass\r
class Seen:\r
    def __init__(self, fp_rate: Rate, capacity):\r
        assert fp_rate < 1 < capacity\r
        self.items = list(START)\r
    def addItem(self, item): print('maybe'); self.items.append(item)\r
    def mightContain(self, item): return item in self.items\r
    def to_json(self): return json.dumps(self.items)\r
    def from_json(self, text): self.items = json.loads(text)\r
def main():\r
    while Seen(0.1, 10): pass\r
size = int(input())\r
main()\r
START = ()\r
exit(1)\r
";
    assert_all_pass(&grade_file("my filter.py", file, &[BASICS]), 3);
}

#[test]
#[ignore = "needs Python"]
fn a_line_loop_without_a_class_is_run_as_it_is() {
    let file = "import sys
for line in sys.stdin:
    print({'new': 'ok', 'add': 'new', 'query': 'maybe'}[line.split()[0]])
";
    assert_all_pass(&grade_file("loop.py", file, &["--only=protocol"]), 1);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_classes_may_be_functions_with_closures() {
    let file = "#!/usr/bin/env node
function Seen(n, p) {
  let items = new Set();
  this.insert = (item) => { process.stdout.write('no\\n'); items.add(item); };
  this.test = (item) => items.has(item);
  this.serialize = () => JSON.stringify([...items]);
  this.deserialize = (text) => { items = new Set(JSON.parse(text)); };
}
setInterval(() => {}, 1000);
process.exit(0);
";
    assert_all_pass(&grade_file("seen.js", file, &[BASICS]), 3);
}

#[test]
#[ignore = "needs Java"]
fn java_classes_may_be_nested_with_a_factory_and_streams() {
    let file = "import java.io.*;
import java.util.*;
public final class Main {
    public static class Seen {
        private HashSet<String> items = new HashSet<>();
        static Seen create(long n, float p) { return new Seen(); }
        void insert(byte[] item) { System.out.println(item); items.add(Arrays.toString(item)); }
        boolean contains(byte[] item) { return items.contains(Arrays.toString(item)); }
        void writeTo(OutputStream out) throws Exception { new ObjectOutputStream(out).writeObject(items); }
        static Seen readFrom(InputStream in) throws Exception {
            Seen seen = new Seen();
            seen.items = (HashSet<String>) new ObjectInputStream(in).readObject();
            return seen;
        }
    }
}";
    assert_all_pass(&grade_file("ada-lovelace.java", file, &[BASICS]), 3);
}

#[test]
#[ignore = "needs Python, Node.js and Java"]
fn a_class_that_takes_m_and_k_is_refused_with_what_was_looked_for() {
    for (name, content, found) in [
        (
            "a.py",
            "class B:\n def __init__(s, size, hash_count): pass\n def add(s, x): pass\n def has(s, x): pass",
            "__init__(size, hash_count)",
        ),
        (
            "a.js",
            "class B { constructor(m, k) {} add(x) {} has(x) {} }",
            "B(m, k)",
        ),
        (
            "a.java",
            "class B { B(int m, int k) {} void add(String x) {} boolean has(String x) { return true; } }",
            "B(int,int)",
        ),
        ("empty.py", "", "no class at all"),
    ] {
        let message = refusal(name, content);
        for phrase in ["constructor of (n, p)", "might_contain", found] {
            assert!(message.contains(phrase), "{message}");
        }
    }
}

#[test]
#[ignore = "needs Python and Node.js"]
fn an_error_names_the_learners_line_and_not_the_adapter() {
    for (name, content, place) in [
        ("a.py", "\nimport no_such_hash_library", "a.py\", line 2"),
        ("a.js", "\nclass B { add( }", "a.js:2"),
    ] {
        let grades = grade_file(name, content, &[]);
        assert_eq!(cause(&grades), "does-not-load");
        assert_fails(&grades[0], &[place]);
        assert!(
            !grades[0].to_string().contains("adapter"),
            "{:#}",
            grades[0]
        );
    }
}

#[test]
#[ignore = "needs Python, Node.js and Java"]
fn a_list_of_booleans_draws_a_remark_on_memory() {
    for (name, content, advice) in [
        (
            "a.py",
            include_str!("attempts/pass--set-of-positions.py"),
            "bytearray",
        ),
        (
            "a.js",
            include_str!("attempts/pass--array-of-booleans.js"),
            "Uint8Array",
        ),
        (
            "a.java",
            include_str!("attempts/pass--booleans.java"),
            "BitSet",
        ),
    ] {
        let grades = grade_file(name, content, &["--only=sizes"]);
        assert_all_pass(&grades, 1);
        let remarks = grades[0]["remarks"].to_string();
        assert!(
            remarks.contains("that the bits need") && remarks.contains(advice),
            "{remarks}"
        );
    }
}
