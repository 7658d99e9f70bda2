//! Files: the golden copies of format 1, and what is refused.

use std::io::{self, Read};

use bloomtutor::filter::{Encoding, Error, Filter};

use crate::{fill, maybes, new, spec};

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
    Filter::from_bytes(bytes).map_err(|error| error.to_string())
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
        assert_eq!(filter.to_bytes(), bytes, "{name}");
    }
}

#[test]
fn a_header_is_not_taken_at_its_word() {
    let mut claims_4_gib = new("m=64").to_bytes();
    claims_4_gib[32..40].copy_from_slice(&(1_u64 << 35).to_le_bytes());
    assert!(open(&claims_4_gib).unwrap_err().contains("truncated"));
    let claims_16_gib = [1, 7, 0x7f, 0xff, 0xff, 0xff, 0, 0];
    assert!(import(&claims_16_gib).unwrap_err().contains("truncated"));
}

#[test]
fn each_wrong_file_is_named_for_what_it_is() {
    let ours = new("").to_bytes();
    let changed = |at: usize, value| {
        let mut bytes = ours.clone();
        bytes[at] = value;
        bytes
    };
    let guavas = |strategy| [strategy, 7, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    let cases = [
        (open(b""), "not a saved bloomtutor filter"),
        (open(b"Titanic\nAvatar\n"), "not a saved bloomtutor filter"),
        (open(&guavas(1)), "is in Guava's format"),
        (open(&ours[..20]), "truncated"),
        (open(&[&ours[..], b"\n"].concat()), "too long"),
        (open(&changed(8, 3)), "format 3"),
        (open(&changed(50, 1)), "checksum"),
        (import(b""), "not a Guava filter"),
        (import(&ours), "is in bloomtutor's format"),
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
        ("", "SHA-256", "m=64 k=2"),
        ("n=1000 p=0.01", "mixed", "n=1000 p=0.01"),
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
        assert_eq!(
            new(options).guava_spec(),
            spec(&format!("kind=guava {instead}"))
        );
        new(&format!("kind=guava {instead}")).check_guava().unwrap();
    }
    new("m=128 k=3 hash=double").check_guava().unwrap();
}

#[test]
fn a_foreign_file_is_taken_for_neither_format() {
    // How a PNG, a zip, a TrueType font, a UTF-16 text and a file of zeros start.
    let starts: [&[u8]; 5] = [
        b"\x89PNG\r\n",
        b"PK\x03\x04",
        b"\0\x01\0\0\0\x0c",
        b"\xff\xfea\0",
        b"",
    ];
    for start in starts {
        let bytes = [start, &[0; 500]].concat();
        assert_eq!(
            open(&bytes).unwrap_err(),
            "this is not a saved bloomtutor filter"
        );
        assert_eq!(
            import(&bytes).unwrap_err(),
            "this is not a Guava filter (it does not start like one)"
        );
    }
}

#[test]
fn guava_filters_are_read_one_after_another_from_a_stream() {
    let (mut stream, mut filters) = (Vec::new(), [new("kind=guava m=128 k=3"), new("kind=guava")]);
    for filter in &mut filters {
        fill(filter, 0..5);
        filter.write_guava(&mut stream).unwrap();
    }
    assert!(matches!(Filter::from_bytes(&stream), Err(Error::IsGuava)));
    let mut rest = &stream[..];
    for filter in filters {
        let length = rest.len() as u64;
        assert_eq!(
            Filter::read_guava(&mut rest, length, Encoding::Text).unwrap(),
            filter
        );
        assert_eq!(length - rest.len() as u64, filter.guava_bytes());
    }
    assert!(rest.is_empty());
}

#[test]
fn a_failed_read_or_a_later_format_is_not_damage() {
    struct Unplugged;
    impl Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let mut bytes = new("kind=scalable n=4").to_bytes();
    for at in 0..bytes.len() {
        let error =
            Filter::read_from(bytes[..at].chain(Unplugged), bytes.len() as u64).unwrap_err();
        assert!(matches!(error, Error::Io(_)) && !error.is_damage());
        assert!(Filter::from_bytes(&bytes[..at]).unwrap_err().is_damage());
    }
    bytes[8] = 3;
    assert!(!Filter::from_bytes(&bytes).unwrap_err().is_damage());
    assert!(!Error::OutOfMemory(1).is_damage());
}

#[test]
fn each_encoding_keeps_its_code_and_its_bytes() {
    for (code, item, bytes) in [
        (0, "text", &b"258"[..]),
        (1, "long", &[0, 0, 0, 0, 0, 0, 1, 2]),
        (2, "int", &[2, 1, 0, 0]),
        (3, "utf16", b"2\x005\x008\x00"),
    ] {
        let filter = new(&format!("item={item}"));
        assert_eq!(filter.encode("258").unwrap(), bytes);
        assert_eq!(filter.to_bytes()[14], code);
        assert_eq!(open(&filter.to_bytes()).unwrap(), filter);
    }
    assert!(new("item=int").encode("2147483648").is_err());
}
