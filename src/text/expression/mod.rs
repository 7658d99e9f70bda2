//! Arithmetic as people type it, and conditions over what the engine reported.
//!
//! Numbers in commands (`8*10^6`), learners' answers (`1M × ln(100) / ln(2)²`), lesson placeholders
//! (`ones / m`) and goals (`verdict == 'false_negative'`) are one language. Integers stay exact
//! while they fit in 64 bits. It has no loops and cannot build strings or lists, so a stranger's
//! lesson cannot make it run long or use much memory.

mod facts;
mod formula;
mod parser;
mod tokens;

pub use facts::Facts;
pub use formula::Formula;
use parser::Rules;
use serde_json::{Number, Value};
use unicode_normalization::UnicodeNormalization;

use super::human;

/// The longest expression, in bytes. It also bounds the parser's depth.
const MAX_LENGTH: usize = 500;

/// Evaluates `source`, looking names up in `facts`. The error is a phrase that names the cause.
pub fn evaluate(source: &str, facts: &Facts) -> Result<Value, String> {
    evaluate_by(Rules::Calculator, source, facts)
}

fn evaluate_by(rules: Rules, source: &str, facts: &Facts) -> Result<Value, String> {
    if source.len() > MAX_LENGTH {
        return Err(format!("it is longer than {MAX_LENGTH} characters"));
    }
    parser::evaluate(&tokens::split(source)?, facts, rules)
}

/// Evaluates an expression that must give a number.
pub fn number(source: &str, facts: &Facts) -> Result<f64, String> {
    parser::as_number(&evaluate(source, facts)?)
}

/// Evaluates an expression that must give true or false.
pub fn holds(source: &str, facts: &Facts) -> Result<bool, String> {
    parser::as_truth(&evaluate(source, facts)?)
}

/// Evaluates arithmetic that names no facts.
pub fn arithmetic(typed: &str) -> Result<f64, String> {
    number(&normalized(typed), &Facts::default())
}

/// The same as [`arithmetic`], keeping a 64-bit integer exact.
pub(super) fn exact(typed: &str) -> Result<Number, String> {
    match evaluate(typed, &Facts::default())? {
        Value::Number(number) => Ok(number),
        _ => Err("it gives no number".into()),
    }
}

/// Typed text with full-width digits, no-break spaces and the like in their ordinary forms.
pub(super) fn normalized(typed: &str) -> String {
    let mut plain = String::new();
    let mut was_raised = false;
    for c in typed.trim().chars() {
        // Without the `^`, 10⁶ would become 106.
        let is_raised = tokens::SUPERSCRIPTS.contains(c);
        if is_raised && !was_raised {
            plain.push('^');
        }
        was_raised = is_raised;
        plain.extend(c.nfkc());
    }
    plain.replace('−', "-")
}

/// Whole numbers with commas, others to six significant digits.
pub fn show_number(value: f64) -> String {
    let sign = if value < 0.0 { "-" } else { "" };
    let size = value.abs();
    if size.fract() == 0.0 && size < u64::MAX as f64 {
        format!("{sign}{}", human::commas(size as u64))
    } else {
        format!("{sign}{}", human::decimal(size))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    #[test]
    fn arithmetic_follows_the_rules_of_paper() {
        let cases = [
            ("-2^2", -4.0),
            ("2^3^2", 512.0),
            ("2^-1", 0.5),
            ("2**3", 8.0),
            ("10 - 3 - 2", 5.0),
            ("12/3/2", 2.0),
            ("2(3+1)", 8.0),
            ("3 x 4", 12.0),
            ("1,000,000 ÷ 1k", 1000.0),
            ("1.5 million", 1_500_000.0),
            ("1e-2", 0.01),
            ("1 in 100", 0.01),
            ("50% × 50%", 0.25),
            ("10⁻²", 0.01),
            ("LOG2(8)", 3.0),
            ("ceil(−1M · ln(0.01) / ln(2)²)", 9_585_059.0),
            ("ceil(-1e6 * ln 0.01 / (ln 2)^2)", 9_585_059.0),
            ("-2^63 mod 1000", -808.0),
            ("130 % 64", 2.0),
            ("130 % (64)", 2.0),
            ("130%(60 + 4)", 2.0),
            ("130 % -64", 2.0),
            ("130 % sqrt(4096)", 2.0),
            ("50% - 10%", 0.4),
            ("50 % x 4", 2.0),
            ("1 000 000 / 1'000", 1000.0),
            ("(2^63 + 7) mod 10", 5.0),
            ("0xffff_ffff_ffff_ffff & 0xff", 255.0),
        ];
        for (source, expected) in cases {
            let value = arithmetic(source).unwrap();
            assert!((value - expected).abs() < 1e-9, "{source} gave {value}");
        }
    }

    #[test]
    fn what_cannot_be_worked_out_says_why() {
        for (source, cause) in [
            ("1/0", "no finite"),
            ("(1", "`)`"),
            ("1 +", "ends"),
            ("log(8)", "`ln`"),
            ("1 2", "operator"),
            ("50% (64)", "`mod`"),
        ] {
            let why = arithmetic(source).unwrap_err();
            assert!(why.contains(cause), "{source}: {why}");
        }
    }

    #[test]
    fn names_reach_into_the_facts() {
        let mut facts = Facts::default();
        facts.set("positions", json!([6, 5]));
        facts.set("before", json!({"ones": 2, "verdict": "false_positive"}));
        assert_eq!(number("positions[1] + before.ones", &facts), Ok(7.0));
        assert_eq!(
            holds(
                "before.verdict == 'false_positive' and not count(positions) > 2",
                &facts
            ),
            Ok(true)
        );
        assert_eq!(holds("positions contains 5", &facts), Ok(true));
        assert!(
            evaluate("postions[0]", &facts)
                .unwrap_err()
                .contains("did you mean `positions`")
        );
        assert!(
            evaluate("positions[2]", &facts)
                .unwrap_err()
                .contains("no entry 2")
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_a_finite_number_or_a_reason(source in r"([-+*/^()%,.'\[\]0-9ekM²⁻ ]|ln|mod|\PC){0,40}") {
            match arithmetic(&source) {
                Ok(value) => prop_assert!(value.is_finite()),
                Err(why) => prop_assert!(!why.is_empty()),
            }
        }

        #[test]
        fn a_shown_number_reads_back(value in -1e12..1e12f64) {
            let read = arithmetic(&show_number(value)).unwrap();
            prop_assert!((read - value).abs() <= value.abs() * 1e-5);
        }
    }
}
