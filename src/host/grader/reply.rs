//! Reading what the program printed.

use super::script::{Request, Script, Verb};
use crate::text::number;

/// One reply. The numbers of `Estimates` and `Bytes` are kept apart, so that a reply is one byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Reply {
    Ok,
    New,
    Seen,
    Maybe,
    No,
    Skip,
    Estimates,
    Bytes,
}

/// The reply to `stats`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimates {
    pub rate: f64,
    pub count: f64,
}

/// The replies to a script, as far as they could be read.
#[derive(Debug, Default, PartialEq)]
pub struct Replies {
    /// One for each line of the script.
    pub words: Vec<Reply>,
    /// One for each [`Reply::Estimates`].
    pub estimates: Vec<Estimates>,
    /// The reply to `memory`.
    pub bytes: Option<u64>,
    /// The first line that is no reply, and the index of the line that it might have answered.
    pub stray: Option<(usize, String)>,
}

impl Replies {
    /// Reads any bytes at all. Blank lines, spaces round a reply and letter case do not count,
    /// and a line that is no reply, such as a debug print, is passed over.
    pub fn read(script: &Script, mut output: &[u8]) -> Self {
        let mut replies = Self::default();
        replies.words.reserve(script.lines());
        for Request { verb, .. } in script.requests() {
            let mut reply = take_exact(verb, &mut output);
            while reply.is_none() {
                let Some(line) = take_line(&mut output) else {
                    // Whatever was read after a misspelt reply was matched to the wrong line.
                    let sound = replies.stray.as_ref().map_or(usize::MAX, |stray| stray.0);
                    replies.words.truncate(sound);
                    return replies;
                };
                reply = replies.interpret(verb, line);
            }
            replies.words.extend(reply);
        }
        if let Some(line) = take_line(&mut output) {
            replies.stray.get_or_insert((script.lines(), line));
        }
        replies
    }

    fn interpret(&mut self, verb: Verb, line: String) -> Option<Reply> {
        let canonical = line.to_ascii_lowercase() + "\n";
        if let Some(reply) = take_exact(verb, &mut canonical.as_bytes()) {
            return Some(reply);
        }
        if verb == Verb::Stats
            && let Some(estimates) = read_estimates(&line)
        {
            self.estimates.push(estimates);
            return Some(Reply::Estimates);
        }
        if verb == Verb::Memory
            && let Ok(bytes) = line.parse()
        {
            self.bytes = Some(bytes);
            return Some(Reply::Bytes);
        }
        self.stray.get_or_insert((self.words.len(), line));
        None
    }
}

/// What may answer `verb`, in words.
pub fn expected(verb: Verb) -> &'static str {
    match verb {
        Verb::New => "ok",
        Verb::Add => "new, seen or skip",
        Verb::Query => "maybe or no",
        Verb::Stats => "two numbers, or skip",
        Verb::Reload | Verb::Save | Verb::Load => "ok or skip",
        Verb::Memory => "a number",
    }
}

/// Takes a reply that is spelt exactly as documented, as nearly all are.
#[inline]
fn take_exact(verb: Verb, output: &mut &[u8]) -> Option<Reply> {
    let mut take = |word: &[u8], reply| {
        *output = match output.strip_prefix(word)? {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => rest,
            _ => return None,
        };
        Some(reply)
    };
    match verb {
        Verb::New => take(b"ok", Reply::Ok),
        Verb::Add => take(b"new", Reply::New)
            .or_else(|| take(b"seen", Reply::Seen))
            .or_else(|| take(b"skip", Reply::Skip)),
        Verb::Query => take(b"maybe", Reply::Maybe).or_else(|| take(b"no", Reply::No)),
        Verb::Stats | Verb::Memory => take(b"skip", Reply::Skip),
        Verb::Reload | Verb::Save | Verb::Load => {
            take(b"ok", Reply::Ok).or_else(|| take(b"skip", Reply::Skip))
        }
    }
}

/// Takes the next line that is not blank, trimmed.
fn take_line(output: &mut &[u8]) -> Option<String> {
    while !output.is_empty() {
        let end = memchr::memchr(b'\n', output).map_or(output.len(), |at| at + 1);
        let line = String::from_utf8_lossy(output.split_off(..end)?);
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            return Some(line.to_owned());
        }
    }
    None
}

fn read_estimates(line: &str) -> Option<Estimates> {
    let line = line.replace(" %", "%");
    let [rate, count] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Estimates {
        rate: number::real(rate.trim_end_matches(',')).ok()?,
        count: number::real(count).ok()?,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn script() -> Script {
        Script::new(9, 0.01).add(0..2).query(0..2).stats().reload()
    }

    #[test]
    fn replies_are_read_as_people_print_them() {
        let clean = Replies::read(&script(), b"ok\nnew\nseen\nmaybe\nno\n0.01 1000\nskip\n");
        assert_eq!(clean.words.len(), 7);
        assert_eq!(clean.stray, None);
        for output in [
            "ok\r\nnew\r\nseen\r\nmaybe\r\nno\r\n0.01 1000\r\nskip\r\n",
            "\u{feff}OK\n\nNew \n  seen\t\nMAYBE\nno \r\n1%   1,000\nSkip",
            "ok\nnew\nseen\nmaybe\nno\n1.0E-2, 1e3\nskip\n\n\n",
            "ok\nnew\nseen\nmaybe\nno\n1.00 %\t1000.0\nskip\n",
        ] {
            assert_eq!(
                Replies::read(&script(), output.as_bytes()),
                clean,
                "{output}"
            );
        }
    }

    #[test]
    fn the_estimates_of_an_empty_filter_may_be_negative_zero() {
        let zero = Estimates {
            rate: 0.0,
            count: 0.0,
        };
        assert_eq!(read_estimates("0.0 -0.0"), Some(zero));
        assert_eq!(read_estimates("0 -0"), Some(zero));
    }

    #[test]
    fn a_stray_line_is_kept_whole_beside_the_line_that_it_failed_to_answer() {
        for (output, read, stray) in [
            ("m = 9586\nok\n", 0, "m = 9586"),
            ("okay\n", 0, "okay"),
            ("ok\nnewseen\n", 1, "newseen"),
            ("ok\nmaybe\n", 1, "maybe"),
            ("ok\nadded\nseen\nmaybe\n", 1, "added"),
            ("ok\nnew\nnew\nno\nno\n0,01 1000\n", 5, "0,01 1000"),
            ("ok\nnew\nnew\nno\nno\n0,010 1000\n", 5, "0,010 1000"),
            ("ok\nnew\nnew\nno\nno\nNaN 0\n", 5, "NaN 0"),
            ("ok\nnew\nnew\nno\nno\nskip\nok\nbye\n", 7, "bye"),
        ] {
            let replies = Replies::read(&script(), output.as_bytes());
            assert_eq!(replies.words.len(), read, "{output}");
            assert_eq!(replies.stray, Some((read, stray.into())));
        }
    }

    #[test]
    fn debug_prints_are_passed_over() {
        let output = b"m = 87\nok\nnew\n[1, 2]\nseen\nmaybe\nno\nskip\nok\n";
        let replies = Replies::read(&script(), output);
        assert_eq!(replies.words.len(), 7);
        assert_eq!(replies.stray, Some((0, "m = 87".into())));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..Default::default() })]

        #[test]
        fn any_output_is_read_without_a_panic(
            good_lines in 0..7_usize,
            text in "[-+0-9eE.,%/_kM ]{0,12}( [-0-9e.,]{1,8})?\\PC{0,2}\n?",
            bytes in any::<Vec<u8>>(),
        ) {
            let good = ["ok\n", "new\n", "new\n", "no\n", "no\n", "0 0\n"][..good_lines].concat();
            let replies = Replies::read(&script(), &[good.as_bytes(), text.as_bytes(), &bytes].concat());
            prop_assert!((good_lines..=7).contains(&replies.words.len()));
            prop_assert!(replies.estimates.iter().all(|e| e.rate.is_finite() && e.count.is_finite()));
        }
    }
}
