//! How large and how strict each layer is.

use crate::filter::{Error, sizing};

/// The capacity and target of layer `index`.
pub fn share(n: u64, p: f64, index: usize) -> (u64, f64) {
    let growth = 2_u64.saturating_pow(index as u32);
    (n.saturating_mul(growth), p / 2.0 / growth as f64)
}

/// The most bits that can be set while (ones/m)^k stays within the target.
pub fn max_ones(m: u64, k: u32, target: f64) -> u64 {
    (m as f64 * target.powf(f64::from(k).recip())) as u64
}

/// The m and k of layer `index`. The √m spare bits are over three standard deviations of its fill.
pub fn layer_size(n: u64, p: f64, index: usize) -> Result<(u64, u32), Error> {
    let (capacity, target) = share(n, p, index);
    let k = sizing::k_for_rate(target)?;
    let m = sizing::least(|m| {
        let likely = m as f64 * sizing::expected_fill(capacity - 1, m, k) + (m as f64).sqrt();
        likely + f64::from(k) <= max_ones(m, k, target) as f64
    })?;
    Ok((m, k))
}

/// The rate to expect after `items` distinct items, with the layers that those will open.
pub fn forecast(n: u64, p: f64, mut items: u64) -> f64 {
    let (mut total, mut index) = (0.0, 0);
    while items > 0
        && let Ok((m, k)) = layer_size(n, p, index)
    {
        let held = items.min(share(n, p, index).0);
        total += (1.0 - total) * sizing::forecast(held, m, k);
        items -= held;
        index += 1;
    }
    total
}
