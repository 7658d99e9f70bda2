//! Zeroed memory, whose refusal is an error rather than an abort.

use std::ops::{Deref, DerefMut};

use super::Error;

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

    pub fn is_dense(&self) -> bool {
        self.dense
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
