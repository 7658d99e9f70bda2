//! Numbers as people type them, and as they are shown.

use bloomtutor::text::{human, number};

#[test]
fn every_spelling_of_a_million_is_a_million() {
    let spellings = "1000000|1M|1m|1000k|1e6|1E+6|1,000,000|1_000_000|1 000 000|10,00,000|1 million|\
                     0.001G|1000000.0|10^6|10⁶| +1M |１Ｍ|0xF4240|0b11110100001001000000|2*500k|8 × 125,000|(10^3)²|1'000'000";
    for text in spellings.split('|') {
        assert_eq!(number::count(text), Ok(1_000_000), "{text}");
    }
    assert_eq!(number::count("18446744073709551615"), Ok(u64::MAX));
    assert_eq!(number::count("2^63 + 1"), Ok((1 << 63) + 1));
    assert_eq!(number::count("8.2*10^6"), Ok(8_200_000));
    assert_eq!(number::integer("-2^63"), Ok(i64::MIN));
}

#[test]
fn every_spelling_of_one_percent_is_one_percent() {
    for text in [
        "1%", "1 %", "0.01", ".01", "1/100", "1 in 100", "1 IN 100", "1e-2", "10^-2",
    ] {
        assert_eq!(number::rate(text), Ok(0.01), "{text}");
    }
    assert_eq!(number::rate("0.0001%"), Ok(1e-6));
    assert_eq!(number::real("-14%"), Ok(-0.14));
}

#[test]
fn sizes_take_units() {
    let sizes = [
        ("2MiB", 16_777_216),
        ("1 kB", 8_000),
        ("64 bits", 64),
        ("2Mbit", 2_000_000),
        ("0x1b", 27),
        ("8*10^6", 8_000_000),
        ("2^10 bytes", 8192),
        ("1.1 kB", 8800),
    ];
    for (text, bits) in sizes {
        assert_eq!(number::bits(text), Ok(bits), "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_wrong_says_what_to_type() {
    let cases = [
        (number::rate("1").err(), "type 1%"),
        (number::rate("0,01").err(), "type 0.01"),
        (number::rate("0,001").err(), "type 0.001"),
        (number::rate("0").err(), "above 0 and below 1"),
        (number::rate("NaN").err(), "\"NaN\" is not a number"),
        (number::rate("1/0").err(), "no finite value"),
        (number::count("10/4").err(), "not a whole number"),
        (number::count("2^64").err(), "too large"),
        (number::count("2*1,5").err(), "type 1.5"),
        (number::integer("2024-01-15").err(), "not a 64-bit integer"),
        (number::integer("2^63").err(), "not a 64-bit integer"),
        (number::count("-5").err(), "\"-5\" is negative"),
        (number::count("1.5").err(), "not a whole number"),
        (number::count("1.000").err(), "type 1 or 1000"),
        (number::count("1e30").err(), "too large"),
        (number::bits("2Mb").err(), "bits or bytes"),
        (number::bits("512B").err(), "bytes or billions"),
        (number::real("1e999").err(), "too large"),
    ];
    for (error, advice) in cases {
        let message = error.expect(advice).to_string();
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn numbers_are_shown_briefly_and_truly() {
    assert_eq!(human::commas(9_585_059), "9,585,059");
    assert_eq!(
        [950.0, 999_999.0, 1.5e6].map(human::compact),
        ["950", "1M", "1.5M"]
    );
    assert_eq!([1, 1_198_136].map(human::bytes), ["1 byte", "1.14 MiB"]);
    assert_eq!(
        [0.140625, 0.010039, 1e-6, 1e-7, 0.0, 0.999_999, 1.0].map(human::percent),
        [
            "14.06%", "1.004%", "0.0001%", "0.00001%", "0%", "99.99%", "100%"
        ]
    );
    assert_eq!(
        [0.140625, 8.9e-6].map(human::decimal),
        ["0.140625", "8.9e-6"]
    );
    assert_eq!(human::superscript(10), "¹⁰");
    assert_eq!(
        ["hash", "query", "key"].map(|noun| human::plural(2, noun)),
        ["2 hashes", "2 queries", "2 keys"]
    );
}

#[test]
fn text_is_shown_safely() {
    assert_eq!(
        human::printable("a\x1b[2J\u{202e}\té"),
        "a\\u{1b}[2J\\u{202e}\\té"
    );
    assert_eq!(
        human::quoted(&"x".repeat(99)),
        format!("\"{}…\"", "x".repeat(40))
    );
    assert_eq!(human::closest("QEURY", ["add", "query"]), Some("query"));
    assert_eq!(human::closest("banana", ["add", "query"]), None);
}
