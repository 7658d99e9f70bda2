//! Files: the golden copies of format 1, and what is refused.

use bloomtutor::filter::{Encoding, Filter};

use crate::{fill, maybes, new, saved};

/// Files that users have saved must open for ever, so these are never regenerated.
const GOLDEN: [(&str, &str); 7] = [
    ("digests", "m=100"),
    ("standard", "n=30 p=0.01"),
    ("counting", "kind=counting n=30 p=0.01 hash=double"),
    ("blocked", "kind=blocked m=1536"),
    ("scalable", "kind=scalable n=4 p=0.1"),
    ("cuckoo", "kind=cuckoo n=30 p=0.001"),
    ("guava", "kind=guava n=30 p=0.01 item=long"),
];

fn open(bytes: &[u8]) -> Result<Filter, String> {
    Filter::read_from(bytes, bytes.len() as u64).map_err(|error| error.to_string())
}

fn import(bytes: &[u8]) -> Result<Filter, String> {
    Filter::read_guava(bytes, bytes.len() as u64, Encoding::Text).map_err(|error| error.to_string())
}

#[test]
fn golden_files_open_and_are_written_the_same() {
    for (name, options) in GOLDEN {
        let mut filter = new(options);
        fill(&mut filter, 0..30);
        let bytes = std::fs::read(format!("tests/fixtures/filters/v1-{name}.bloom")).unwrap();
        let opened = open(&bytes).unwrap();
        assert_eq!(maybes(&opened, "member", 30), 30, "{name}");
        assert_eq!(opened, filter, "{name}");
        assert_eq!(saved(&filter), bytes, "{name}");
    }
}

#[test]
fn a_header_is_not_taken_at_its_word() {
    let mut claims_4_gib = saved(&new("m=64"));
    claims_4_gib[32..40].copy_from_slice(&(1_u64 << 35).to_le_bytes());
    assert!(open(&claims_4_gib).unwrap_err().contains("truncated"));
    let claims_16_gib = [1, 7, 0x7f, 0xff, 0xff, 0xff, 0, 0];
    assert!(import(&claims_16_gib).unwrap_err().contains("truncated"));
}

#[test]
fn each_wrong_file_is_named_for_what_it_is() {
    let ours = saved(&new(""));
    let changed = |at: usize, value| {
        let mut bytes = ours.clone();
        bytes[at] = value;
        bytes
    };
    let guavas = |strategy| [strategy, 7, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    let cases = [
        (open(b""), "not a saved bloomtutor filter"),
        (open(b"Titanic\nAvatar\n"), "not a saved bloomtutor filter"),
        (open(&guavas(1)), "use import-guava"),
        (open(&ours[..20]), "truncated"),
        (open(&[&ours[..], b"\n"].concat()), "too long"),
        (open(&changed(8, 2)), "format 2"),
        (open(&changed(50, 1)), "checksum"),
        (import(b""), "not a Guava filter"),
        (import(&ours), "use open"),
        (import(&guavas(0)), "old 32-bit hashing"),
    ];
    for (result, reason) in cases {
        let error = result.unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn an_export_that_guava_would_misread_is_refused() {
    let cases = [
        ("", "hash=digests", "m=64 k=2"),
        ("n=1000 p=0.01", "hash=mixed", "n=1000 p=0.01"),
        ("n=1000 p=0.01 hash=double", "m=9586", "n=1000 p=0.01"),
        ("m=64 hash=double item=long", "endian", "m=64 k=2 item=long"),
        ("m=64 hash=double kind=counting", "counting", "m=64 k=2"),
        ("kind=cuckoo n=10 p=0.1", "cuckoo", "n=10 p=0.1"),
    ];
    for (options, reason, instead) in cases {
        let mut bytes = Vec::new();
        let error = new(options)
            .write_guava(&mut bytes)
            .unwrap_err()
            .to_string();
        assert!(bytes.is_empty());
        assert!(error.contains(reason), "{error}");
        assert!(
            error.ends_with(&format!("`new kind=guava {instead}`")),
            "{error}"
        );
        new(&format!("kind=guava {instead}")).check_guava().unwrap();
    }
    new("m=128 k=3 hash=double").check_guava().unwrap();
}
