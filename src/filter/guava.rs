//! The bytes of Guava's `BloomFilter.writeTo` and `readFrom`.

use std::io::{Read, Write};

use super::file::{GuavaHeader, MAGIC, check_at_least, take};
use super::{Encoding, Error, Filter, Kind, Scheme, Spec};

impl Filter {
    /// Refuses a filter that Guava would load and then answer wrongly from.
    pub fn check_guava(&self) -> Result<(), Error> {
        let reason = if self.structure().kind() != Kind::Standard {
            format!("it is a {} filter", self.kind)
        } else if self.scheme() != Scheme::Double {
            format!("it uses {}", self.scheme().description())
        } else if !self.m().is_multiple_of(64) {
            format!("m={} is not a multiple of 64", self.m())
        } else if self.encoding == Encoding::Long && self.kind != Kind::Guava {
            "its integers are big-endian".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::GuavaWouldMisread(reason))
    }

    /// The spec of a filter for the same job that Guava can read.
    pub fn guava_spec(&self) -> Spec {
        let (n, p) = self.plan.unzip();
        let guava = Spec {
            kind: Kind::Guava,
            encoding: self.encoding,
            ..Spec::default()
        };
        let by_hand = Spec {
            m: Some(self.m().next_multiple_of(64)),
            k: Some(self.k()),
            ..guava
        };
        Some(Spec { n, p, ..guava })
            .filter(|spec| spec.size().is_ok())
            .unwrap_or(by_hand)
    }

    /// The bytes that it takes in Guava's format.
    pub fn guava_bytes(&self) -> u64 {
        self.guava_header().filter_bytes()
    }

    /// Writes what Guava's `writeTo` would, after [`check_guava`](Self::check_guava).
    pub fn write_guava(&self, mut out: impl Write) -> Result<(), Error> {
        self.check_guava()?;
        out.write_all(&self.guava_header().to_bytes())?;
        for cells in self.arrays() {
            cells.write_to(&mut out, u64::to_be)?;
        }
        Ok(out.flush()?)
    }

    /// Reads what Guava's `writeTo` wrote at the start of `length` bytes. Like Guava, it leaves
    /// whatever follows unread. The bytes do not say how items were encoded, so the caller does.
    pub fn read_guava(
        mut input: impl Read,
        length: u64,
        encoding: Encoding,
    ) -> Result<Self, Error> {
        if length < GuavaHeader::BYTES as u64 {
            return Err(Error::NotGuava("it is too short"));
        }
        let start = take(&mut input)?;
        let Some(header) = GuavaHeader::parse(start, length) else {
            let mut magic = Vec::from(start);
            input
                .take((MAGIC.len() - start.len()) as u64)
                .read_to_end(&mut magic)?;
            return Err(if magic == MAGIC {
                Error::IsSaved
            } else {
                Error::NotGuava("it does not start like one")
            });
        };
        check_at_least(length, header.filter_bytes())?;
        if header.strategy != GuavaHeader::STRATEGY {
            return Err(Error::OldGuava);
        }
        let mut filter = Self::new(&Spec {
            kind: Kind::Guava,
            encoding,
            m: Some(u64::from(header.words) * 64),
            k: Some(header.k.into()),
            ..Spec::default()
        })?;
        filter.newest_array().read_from(&mut input, u64::from_be)?;
        Ok(filter)
    }

    fn guava_header(&self) -> GuavaHeader {
        GuavaHeader {
            strategy: GuavaHeader::STRATEGY,
            k: self.k() as u8,
            words: self.m().div_ceil(64) as u32,
        }
    }
}
