//! Zeroed memory, whose refusal is an error rather than an abort.

use std::fmt;
use std::io::{self, Read, Write};
use std::ops::{Deref, DerefMut};

use super::Error;

/// Words in a 4 KiB page, the unit in which untouched memory is free.
pub(super) const PAGE_WORDS: usize = 512;
/// Words read or written at a time: few enough to stay in the cache.
const IO_WORDS: usize = 16 << 10;

cfg_select! {
    any(unix, windows) => {
        /// Straight from the system, so that pages cost nothing until they are written, a 4 GiB
        /// filter is made at once, and the first word starts a cache line.
        type Memory = memmap2::MmapMut;

        fn allocate(bytes: usize) -> Option<Memory> {
            Memory::map_anon(bytes).ok()
        }
    }
    _ => {
        type Memory = Vec<u64>;

        fn allocate(bytes: usize) -> Option<Memory> {
            bytemuck::allocation::try_zeroed_vec(bytes / 8).ok()
        }
    }
}

pub(super) struct Words {
    memory: Memory,
    dense: bool,
}

impl Words {
    pub fn zeroed(bytes: u64) -> Result<Self, Error> {
        let memory = usize::try_from(bytes)
            .ok()
            .and_then(allocate)
            .ok_or(Error::OutOfMemory(bytes))?;
        Ok(Self {
            memory,
            dense: false,
        })
    }

    /// Says that most pages are about to be written. Huge pages then make random probes much
    /// faster, whereas a single add would pay to clear 2 MiB for each probe.
    pub fn expect_dense(&mut self) {
        if !std::mem::replace(&mut self.dense, true) {
            // Only advice: everything works the same where it is refused.
            #[cfg(target_os = "linux")]
            let _ = self.memory.advise(memmap2::Advice::HugePage);
        }
    }

    /// A copy in which pages of zeros stay untouched, and so cost nothing.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let mut copy = Self::zeroed(self.len() as u64 * 8)?;
        if self.dense {
            copy.expect_dense();
        }
        for (to, from) in copy.chunks_mut(PAGE_WORDS).zip(self.chunks(PAGE_WORDS)) {
            if !is_blank(from) {
                to.copy_from_slice(from);
            }
        }
        Ok(copy)
    }

    /// Zeroes every word. Pages of zeros stay untouched.
    pub fn clear(&mut self) {
        for page in self.chunks_mut(PAGE_WORDS).filter(|page| !is_blank(page)) {
            page.fill(0);
        }
    }

    /// Replaces each word by `merge` of it and the other's.
    pub fn merge(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) {
        if other.dense {
            self.expect_dense();
        }
        for (word, &theirs) in self.iter_mut().zip(other.iter()) {
            let merged = merge(*word, theirs);
            // Writing back an unchanged zero would make the system find a page for it.
            if merged | *word != 0 {
                *word = merged;
            }
        }
    }

    /// Writes the words, each put into the file's byte order by `order`.
    pub fn write_to(&self, out: &mut impl Write, order: impl Fn(u64) -> u64) -> io::Result<()> {
        let mut buffer = Vec::new();
        self.chunks(IO_WORDS).try_for_each(|chunk| {
            buffer.clear();
            buffer.extend(chunk.iter().map(|&word| order(word)));
            out.write_all(bytemuck::cast_slice(&buffer))
        })
    }

    /// Reads the words, each taken out of the file's byte order by `order`.
    pub fn read_from(
        &mut self,
        input: &mut impl Read,
        order: impl Fn(u64) -> u64,
    ) -> io::Result<()> {
        self.expect_dense();
        for chunk in self.chunks_mut(IO_WORDS) {
            input.read_exact(bytemuck::cast_slice_mut(chunk))?;
            chunk.iter_mut().for_each(|word| *word = order(*word));
        }
        Ok(())
    }
}

fn is_blank(page: &[u64]) -> bool {
    page == &[0; PAGE_WORDS][..page.len()]
}

impl Clone for Words {
    fn clone(&self) -> Self {
        self.try_clone().expect("memory for a copy of the filter")
    }
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} words", self.len())
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.memory)
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }
}
