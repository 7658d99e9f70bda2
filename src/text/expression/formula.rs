//! A textbook's hash function, such as `(2x + 3) mod 5`.
//!
//! The item is written in place of `x`, and that very text is evaluated. So the working that a
//! learner sees cannot differ from what was computed.

use super::parser::{self, Rules};
use super::{Facts, show_number, tokens};

/// How many items, from 0 up, a new formula is tried on.
const TRIALS: i64 = 64;

/// Arithmetic on an integer `x`, for a hash function that gives `m` values.
#[derive(Clone, Copy, Debug)]
pub struct Formula<'a> {
    /// As it was written.
    pub text: &'a str,
    /// What the letter `m` stands for, and what the result is reduced by.
    pub m: u64,
}

impl Formula<'_> {
    /// Refuses one that works for no small `x`, or that can be read in two ways.
    pub fn check(self) -> Result<(), String> {
        if (0..TRIALS).all(|x| self.value(x).is_err()) {
            let why = self.value(1).err().unwrap_or_default();
            return Err(format!(
                "{why}; write a formula in x, such as (2x + 3) mod {}",
                self.m
            ));
        }
        // On paper `2x + 3 mod 7` reduces the whole sum, and in code only the 3.
        let text = self.text.to_ascii_lowercase();
        if let Some((sum, modulus)) = text.split_once("mod")
            && sum.matches('(').count() == sum.matches(')').count()
        {
            let whole = format!("({}) mod{modulus}", sum.trim());
            let other = Formula {
                text: &whole,
                ..self
            };
            if (0..TRIALS).any(|x| other.hash(x).is_ok_and(|hash| Ok(hash) != self.hash(x))) {
                return Err(format!(
                    "it is unclear how much the mod applies to; add brackets, as in {whole}"
                ));
            }
        }
        Ok(())
    }

    /// The result for `x`, reduced to 0..m. The error is a phrase that names the cause.
    pub fn hash(self, x: i64) -> Result<u64, String> {
        Ok(self.value(x)?.rem_euclid(self.m.into()) as u64)
    }

    /// The whole calculation, such as `(2·9 + 3) mod 5 = 1`.
    pub fn working(self, x: i64) -> Result<String, String> {
        let (written, value, hash) = (self.written_for(x), self.value(x)?, self.hash(x)?);
        Ok(match value == i128::from(hash) {
            true => format!("{written} = {hash}"),
            false => format!("{written} = {value}, mod {} = {hash}", self.m),
        })
    }

    /// The formula with numbers in place of `x` and `m`.
    pub fn written_for(self, x: i64) -> String {
        let (mut written, mut rest) = (String::new(), self.text);
        while let Some(start) = rest.find(|c: char| c.is_ascii_alphabetic()) {
            written += &rest[..start];
            let name = tokens::word(&rest[start..]);
            rest = &rest[start + name.len()..];
            let number = match name {
                "x" | "X" => x.to_string(),
                "m" | "M" => self.m.to_string(),
                _ => {
                    written += name;
                    continue;
                }
            };
            if written
                .trim_end()
                .ends_with(|c: char| c.is_numeric() || c == ')')
            {
                written = format!("{}·", written.trim_end());
            }
            // Brackets keep a sign with its number, and the number apart from digits after it.
            let is_followed = rest
                .trim_start()
                .starts_with(|c: char| c.is_ascii_digit() || ".,'".contains(c));
            written += &match is_followed || number.starts_with('-') {
                true => format!("({number})"),
                false => number,
            };
        }
        written + rest
    }

    fn value(self, x: i64) -> Result<i128, String> {
        // A hash function has no use for percentages, and slides write floors with corners.
        let source = (self.written_for(x).replace('%', " mod "))
            .replace('⌊', " floor(")
            .replace('⌋', ")");
        let value = super::evaluate_by(Rules::Modular, &source, &Facts::default())?;
        match value.as_number().and_then(serde_json::Number::as_i128) {
            Some(whole) => Ok(whole),
            None => Err(format!(
                "it gives {}, and a position is a whole number (floor and // round down)",
                show_number(parser::as_number(&value)?)
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn formula(text: &str) -> Formula<'_> {
        Formula { text, m: 10 }
    }

    #[test]
    fn the_working_is_what_a_student_would_write() {
        for (text, x, working) in [
            ("(2x + 3) mod 5", 9, "(2·9 + 3) mod 5 = 1"),
            ("x² mod m", -3, "(-3)² mod 10 = 9"),
            ("(x - 7) mod 4", 2, "(2 - 7) mod 4 = 3"),
            ("3X+1", 9, "3·9+1 = 28, mod 10 = 8"),
            ("x(x + 1) % 7", 4, "4(4 + 1) % 7 = 6"),
            ("⌊x / 4⌋ mod 10", 49, "⌊49 / 4⌋ mod 10 = 2"),
            ("x & 0x7", 13, "13 & 0x7 = 5"),
            (
                "floor(m (0.618x mod 1))",
                3,
                "floor(10 (0.618·3 mod 1)) = 8",
            ),
            ("x mod 10", i64::MAX, "9223372036854775807 mod 10 = 7"),
        ] {
            assert_eq!(formula(text).working(x).as_deref(), Ok(working));
            assert_eq!(formula(text).check(), Ok(()));
        }
    }

    #[test]
    fn nothing_is_rounded_or_guessed() {
        for (text, x, cause) in [
            ("x / 2", 9, "4.5"),
            ("12 mod x", 0, "zero"),
            ("x^3 mod 7", 1 << 40, "too large"),
            ("x 200", 9, "operator"),
            ("x2", 9, "unknown"),
        ] {
            assert!(formula(text).hash(x).unwrap_err().contains(cause), "{text}");
        }
        assert!(
            formula("2x + 3 mod 7")
                .check()
                .unwrap_err()
                .contains("(2x + 3) mod 7")
        );
        assert_eq!(formula("2x + 3 mod 10").check(), Ok(()));
        assert_eq!(formula("1 + (x mod 7)").check(), Ok(()));
    }
}
