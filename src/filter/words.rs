//! Zeroed memory that costs nothing until it is written.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use super::Error;

/// 64-bit words straight from the system: a 4 GiB filter is made at once, a refusal is an error
/// rather than an abort, and the first word starts a cache line.
pub(super) struct Words {
    map: MmapMut,
    dense: bool,
}

impl Words {
    pub fn zeroed(bytes: u64) -> Result<Self, Error> {
        let map = usize::try_from(bytes)
            .ok()
            .and_then(|bytes| MmapMut::map_anon(bytes).ok())
            .ok_or(Error::OutOfMemory(bytes))?;
        Ok(Self { map, dense: false })
    }

    /// Says that most pages are about to be written. Huge pages then make random probes much
    /// faster, whereas a single add would pay to clear 2 MiB for each probe.
    pub fn expect_dense(&mut self) {
        if !std::mem::replace(&mut self.dense, true) {
            // Only advice: everything works the same where it is refused.
            #[cfg(target_os = "linux")]
            let _ = self.map.advise(memmap2::Advice::HugePage);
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
        bytemuck::cast_slice(&self.map)
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.map)
    }
}
