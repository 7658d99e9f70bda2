//! The crate's only `unsafe`: a hint that starts fetching memory before it is needed.
#![allow(unsafe_code)]

/// Asks the processor to bring `slice[index]` into its cache. Any index is harmless.
#[inline(always)]
pub(super) fn prefetch<T>(slice: &[T], index: usize) {
    let address = slice.as_ptr().wrapping_add(index);
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: every x86-64 processor has SSE, and a prefetch never faults or changes memory.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        }
        _ => {
            let _ = address;
        }
    }
}
